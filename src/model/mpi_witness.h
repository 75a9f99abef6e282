/* One run's MPI records, held against those of another run of the job. */
#ifndef PX_MPI_WITNESS_H
#define PX_MPI_WITNESS_H

#include "model/mpi.h"

typedef struct px_mpi_file {
    const px_mpi *mpi;
    const char *name;
} px_mpi_file;

/* Fails if the two agree call for call, polling apart, and yet `own` lacks a row that `witness` has. Runs
 * that differ otherwise are of a program whose calls vary, and prove nothing. */
proffx_status px_mpi_refuse_absences(px_mpi_file own, px_mpi_file witness, proffx_error *error);

#endif
