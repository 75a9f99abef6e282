/* Stands in for the header of Fujitsu's fipp, so that marked-up sources run under `proffx record`.
 * Nothing is sampled. `proffx record --start-paused` is the counterpart of `fipp -Sregion`. */
#ifndef PROFFX_FJ_TOOL_FIPP_H
#define PROFFX_FJ_TOOL_FIPP_H

#ifdef PROFFX_MARK_DISABLE

#define fipp_start() ((void)0)
#define fipp_stop() ((void)0)

#else

#ifdef __cplusplus
extern "C" {
#endif

/* Resumes the recording of the process, and begins the region "fipp" on this thread unless it is open. */
void fipp_start(void);
/* Ends that region if it is open, and pauses the recording of the process. */
void fipp_stop(void);

#ifdef __cplusplus
}
#endif

#endif
#endif
