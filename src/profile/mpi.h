/* Which execution's MPI records answer a question, and loading them. */
#ifndef PX_PROFILE_MPI_H
#define PX_PROFILE_MPI_H

#include "profile/profile.h"

/* True if the execution has MPI records, or samples that tell MPI apart. */
bool px_has_mpi(const proffx_profile *profile, size_t execution);
/* The lowest that has; PX_NONE if none. */
uint32_t px_mpi_execution(const proffx_profile *profile);
/* True if the times in MPI are estimates from samples. */
bool px_mpi_is_sampled(const proffx_profile *profile);
/* The records whose sums cover the whole job; NULL for samples. The view has loaded the execution's. */
const px_mpi *px_mpi_of_job(const proffx_profile *profile, const px_view *view, size_t execution);

/* Reads a run's rows and, if the view wishes for them and lacks them, its MPI records at the same time. */
proffx_status px_view_read_run(px_view *view, const proffx_profile *profile, size_t run,
                               const px_read_options *options, px_rows **rows, proffx_error *error);
/* Gives a view that has its rows the records that it wishes for, and holds them against the rows, each other
 * and the records of other runs. */
proffx_status px_view_load_mpi(px_view *view, const proffx_profile *profile, proffx_error *error);

#endif
