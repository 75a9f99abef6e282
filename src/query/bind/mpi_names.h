/* Binding the built-in names that MPI records answer. */
#ifndef PX_QUERY_BIND_MPI_NAMES_H
#define PX_QUERY_BIND_MPI_NAMES_H

#include "query/bind/binder.h"
#include "query/bind/builtins.h"

/* `forced` is the run after @, or PX_NONE. If the name is lacking, the binder's `mpi_need` says what for. */
proffx_status px_bind_mpi(px_binder *binder, const px_builtin *builtin, uint32_t forced,
                          px_reduction reduction, uint32_t *step);

/* A static text for a profile without MPI records, which says how to get them. */
const char *px_why_no_mpi(const proffx_profile *profile);

#endif
