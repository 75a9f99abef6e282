/* The MPI calls of a job. Their times follow from the options alone, so the truth is known. */
#ifndef PROFFX_SYNTH_MPI_H
#define PROFFX_SYNTH_MPI_H

#include "model.h"

#define SYNTH_MOST_MPI_CALLS 14

struct synth_mpi_call {
    const char *function;
    uint64_t microseconds, wait_microseconds;
    uint64_t bytes, calls, bins[4];
};

/* Fills a rank's rows for a region, and returns how many: none without MPI records. */
unsigned synth_mpi_calls(const struct synth_model *model, struct synth_process process, uint32_t region,
                         struct synth_mpi_call calls[SYNTH_MOST_MPI_CALLS]);

#endif
