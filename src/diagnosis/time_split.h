/* Where a region's time goes. */
#ifndef PX_DIAGNOSIS_TIME_SPLIT_H
#define PX_DIAGNOSIS_TIME_SPLIT_H

#include "diagnosis/buckets.h"

/* Percentages of the ranks' time that add up to 100. One that was not measured is NaN, and lies in
 * `computation`. */
typedef struct px_time_split {
    double computation, mpi, thread_waits, uncounted;
} px_time_split;

px_time_split px_split_time(const px_summary *summary, size_t region, const px_accounting *accounting);
/* Of a percentage of barrier waits, what is left without the threads that wait for the main one's MPI calls.
 */
double px_barrier_outside_mpi(const px_summary *summary, size_t region, double percent);
/* Then the region's counters describe the library's polling. */
bool px_is_mostly_mpi(const px_summary *summary, size_t region);

#endif
