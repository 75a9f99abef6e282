/* MPI records have no totals, so a lost row shows only where it contradicts other rows. */
#ifndef PX_MPI_LOSSES_H
#define PX_MPI_LOSSES_H

#include "model/mpi.h"

#define PX_MPI_LOST                                                                                          \
    "an MPI row was lost or changed. Write the file again with fapppx; with -Icpupa,nompi to do without MPI"

/* What a file says of its job outside the MPI records. */
typedef struct px_mpi_roster {
    const char *file;
    bool has_whole;            /* the region `all` was measured */
    const uint32_t *processes; /* sorted */
    size_t count;              /* of those that the job started with */
} px_mpi_roster;

/* Fails if `all` has fewer calls than a region, or if a rank lacks a call that every rank must make. */
proffx_status px_mpi_refuse_losses(const px_mpi *mpi, const px_mpi_roster *roster, proffx_error *error);

#endif
