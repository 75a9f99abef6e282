/* Marks regions of a program for `proffx record`. Build with `pkg-config --cflags --libs proffx-mark`.
 *
 * Outside `proffx record` every call returns at once; -DPROFFX_MARK_DISABLE removes the calls, and the need
 * to link. Any thread may call any function. None fails or changes errno: misuse becomes a warning in the
 * profile. Fortran calls the subroutines of the same names, with no module or interface. */
#ifndef PROFFX_MARK_H
#define PROFFX_MARK_H

#ifdef PROFFX_MARK_DISABLE

/* sizeof keeps the argument "used" without evaluating it. */
#define proffx_mark_begin(name) ((void)sizeof(name))
#define proffx_mark_end(name) ((void)sizeof(name))
#define proffx_mark_pause() ((void)0)
#define proffx_mark_resume() ((void)0)
#define proffx_mark_detach() ((void)0)
#define proffx_mark_active() 0

#else

#ifdef __cplusplus
extern "C" {
#endif

/* Begin and end a region on the calling thread. The name is copied and compared by its text. Regions may
 * nest, overlap and recurse. After a thread's first use of a region, neither call locks or allocates. */
void proffx_mark_begin(const char *name);
void proffx_mark_end(const char *name);

/* Stop and restart the clock and the counters of every thread of this process, also inside open regions.
 * They do not nest: one resume undoes any number of pauses. */
void proffx_mark_pause(void);
void proffx_mark_resume(void);

/* Ends all open regions of all threads, writes this process's file, and makes every later call do nothing. */
void proffx_mark_detach(void);

/* 1 while this process is being recorded, paused or not; 0 outside `proffx record`, after a detach and in a
 * forked child. It never goes from 0 to 1, so a binding can skip its own work for good. */
int proffx_mark_active(void);

#ifdef __cplusplus
}
#endif

#endif
#endif
