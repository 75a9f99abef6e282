/* Stands in for the header of Fujitsu's fapp, so that marked-up sources run under `proffx record`.
 * Unlike fapp, it measures a region only on the threads that call its markers. */
#ifndef PROFFX_FJ_TOOL_FAPP_H
#define PROFFX_FJ_TOOL_FAPP_H

#ifdef PROFFX_MARK_DISABLE

#define fapp_start(name, number, level) ((void)sizeof(name), (void)sizeof(number), (void)sizeof(level))
#define fapp_stop(name, number, level) ((void)sizeof(name), (void)sizeof(number), (void)sizeof(level))

#else

#ifdef __cplusplus
extern "C" {
#endif

/* A region is a name and a number. It is recorded if `level` is at most that of `proffx record -L` (default
 * 0) and not negative. As in fapp, a start of a region that is open is ignored. */
void fapp_start(const char *name, int number, int level);
void fapp_stop(const char *name, int number, int level);

#ifdef __cplusplus
}
#endif

#endif
#endif
