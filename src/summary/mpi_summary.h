/* What a summary keeps of MPI records, besides the metrics in its tables. */
#ifndef PX_SUMMARY_MPI_SUMMARY_H
#define PX_SUMMARY_MPI_SUMMARY_H

#include "summary/summary.h"

/* Copies the sums over all ranks, for the regions of the job table. False when out of memory. */
bool px_keep_mpi_uses(px_summary *summary, const px_mpi *mpi);
/* A region's rows of `summary->mpi.uses`. */
px_span px_mpi_uses_of(const px_summary *summary, size_t region);
/* While a rank is in MPI its main thread looks busy, and so do others that spin. This takes that time out of
 * their work. */
void px_discount_mpi(px_summary *summary);

/* True if a row of `ranks` spends longer in MPI than in the region, beyond what rounding explains. */
bool px_mpi_exceeds_time(const px_summary *summary, size_t region, size_t rank);
/* True if the run with the records is disturbed in the region. */
bool px_mpi_is_disturbed(const px_summary *summary, size_t region);
/* A figure of the job table that draws on MPI; NaN if it rests on too few samples. */
double px_mpi_figure(const px_summary *summary, const char *name, size_t region);
/* Each rank's time outside MPI, if it was measured and conclusions can rest on it in that region; else NULL.
 */
const double *px_useful_times(const px_summary *summary, size_t region);

#endif
