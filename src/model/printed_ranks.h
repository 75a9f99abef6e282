/* Makes a report of a CSV or XML file that has no counters, from each rank's times and its MPI records. */
#ifndef PX_PRINTED_RANKS_H
#define PX_PRINTED_RANKS_H

#include "model/figures.h"
#include "model/mpi_builder.h"

/* One rank in one region. What the file does not give is NaN or PX_NO_COUNT. */
typedef struct px_rank_time {
    const char *region; /* need not end in NUL */
    size_t length;
    int64_t number;
    uint32_t spawn, process;
    double elapsed, user, system;
    uint64_t calls, line;
} px_rank_time;

typedef struct px_ranks {
    px_mpi_builder mpi; /* for the reader to feed */
    px_printed *printed;
    px_draft_figures *drafts;
    size_t count, capacity, region_capacity;
    px_map region_index, draft_index;
    bool spawned;
} px_ranks;

/* The caller owns `*printed`, and clears `ranks`, even after a failure. */
proffx_status px_ranks_init(px_ranks *ranks, const char *file, px_printed **printed, proffx_error *error);
proffx_status px_ranks_add(px_ranks *ranks, const px_rank_time *time, proffx_error *error);
/* Verifies the records. `header` is the file's, and gets the warnings. */
proffx_status px_ranks_finish(px_ranks *ranks, uint64_t declared_processes, px_header *header,
                              proffx_error *error);
void px_ranks_clear(px_ranks *ranks);

#endif
