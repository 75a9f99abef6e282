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

/* Reads a counter run's records into a view that has its rows, unless it has them. `keeps` and `context` are
 * px_mpi_builder's. */
proffx_status px_view_load_mpi(px_view *view, const proffx_profile *profile, size_t run,
                               bool (*keeps)(const void *context, uint32_t process), const void *context,
                               proffx_error *error);
/* The reading alone, ahead of px_view_load_mpi. Another thread may load the view's rows meanwhile. */
proffx_status px_view_read_mpi(px_view *view, const proffx_profile *profile, size_t run,
                               bool (*keeps)(const void *context, uint32_t process), const void *context,
                               proffx_error *error);

#endif
