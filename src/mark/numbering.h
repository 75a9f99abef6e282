/* Thread numbers that are the same from run to run, whichever thread reaches a marker first. */
#ifndef PX_MARK_NUMBERING_H
#define PX_MARK_NUMBERING_H

#include "state.h"

/* The calling thread's number in the outermost OpenMP team; 0 if it is no worker of one. */
int px_openmp_number(void);

/* Sets every thread's `number`: 0 for the main thread, then OpenMP's numbers, then the rest in order of
 * creation. Where OpenMP replaced a worker by a new thread, the totals move to the first. Markers must have
 * stopped. */
void px_threads_number(px_recorder *recorder);

#endif
