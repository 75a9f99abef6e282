/* Collects MPI records as a file streams by, in any order. A reader enters a rank's region, then adds a call
 * for each function. Detail rows of persistent requests are the reader's to leave out. */
#ifndef PX_MPI_BUILDER_H
#define PX_MPI_BUILDER_H

#include "model/arrivals.h"
#include "model/mpi.h"

/* One row. */
typedef struct px_mpi_call {
    const char *function; /* in any language's spelling; need not end in NUL */
    size_t length;
    double seconds, wait;
    uint64_t bytes; /* of all its calls */
    uint64_t calls, bins[PX_MPI_BINS];
    uint64_t line;
} px_mpi_call;

/* Zeroed but for `file` and, if wanted, `keeps`. */
typedef struct px_mpi_builder {
    const char *file;
    /* The processes that get sums of their own, besides those over all; NULL for none. */
    bool (*keeps)(const void *context, uint32_t process);
    const void *context;

    /* Left by a reader of counters that passes over the records: the same for two runs whose rows have the
     * same calls, in any order. 0 if it is not known. */
    uint64_t digest;

    px_mpi mpi;
    size_t region_capacity, rank_capacity, sum_capacity, step_capacity;
    px_map numbering, region_index, sum_index, own_index, first_steps;
    px_arrivals rank_index;
    px_strings spellings;
    struct px_mpi_spelling *spelt; /* one for each */
    size_t spelt_capacity;
    uint32_t last_spelling;
    uint32_t region, process, rank; /* as entered; `rank` is PX_NONE until its first call */
    bool kept;
} px_mpi_builder;

/* A `keeps`. */
bool px_mpi_keep_every(const void *context, uint32_t process);

proffx_status px_mpi_enter(px_mpi_builder *builder, const char *region, size_t length, int64_t number,
                           uint32_t spawn, uint32_t process, proffx_error *error);
/* Fails, with the call's line, for a time below 0, a repeated function or a sum past 64 bits. */
proffx_status px_mpi_add(px_mpi_builder *builder, const px_mpi_call *call, proffx_error *error);
/* For a report that prints sums over all processes itself: adds one, of which `most` and `least` are a rank's
 * seconds, in the region last entered. */
proffx_status px_mpi_add_whole(px_mpi_builder *builder, const px_mpi_call *call, double most, double least,
                               proffx_error *error);
/* The caller owns `*mpi`, and still clears the builder. */
proffx_status px_mpi_finish(px_mpi_builder *builder, px_mpi **mpi, proffx_error *error);
void px_mpi_builder_clear(px_mpi_builder *builder);

#endif
