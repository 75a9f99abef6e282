/* Without MPI records, how long each rank seems to wait for the busiest one. */
#ifndef PX_SUMMARY_RANK_WAITS_H
#define PX_SUMMARY_RANK_WAITS_H

#include "summary/summary.h"

/* Fills `summary->waits`, and takes the waits out of the main threads' work. Call it once the threads are
 * measured. False when out of memory. */
bool px_infer_waits(px_summary *summary);
/* The percentage of the ranks' time in MPI or, without records, in waits for the busiest rank. */
double px_waiting_percent(const px_summary *summary, size_t region);
/* The flop of a row of `ranks`, per run; NaN if unknown. `column` is px_flop_column's. */
double px_rank_flop(const px_summary *summary, size_t column, size_t rank);
size_t px_flop_column(const px_summary *summary);

#endif
