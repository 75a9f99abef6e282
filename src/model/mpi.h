/* The MPI records of one execution: totals by rank, and sums by function. Immutable once built. Times are
 * whole nanoseconds held in doubles, so that a sum does not depend on the order of the rows. */
#ifndef PX_MPI_H
#define PX_MPI_H

#include "model/mpi_names.h"
#include "model/run.h"

#define PX_NANO 1e9

/* Messages below 4 KiB, 64 KiB and 1 MiB, and the rest. */
enum { PX_MPI_BINS = 4 };

/* One rank in one region. A rank without calls there has none. */
typedef struct px_mpi_rank {
    uint32_t region, process; /* `region` indexes px_mpi.regions */
    double time, wait;
    double startup; /* the part of `time` in MPI_Init and MPI_Finalize */
    uint64_t calls, bytes;
    uint64_t seen; /* a bit for each of the first 64 functions, to notice a repeated row */
    uint64_t line; /* of its first row */
} px_mpi_rank;

/* One function in one region, for one process or added over all. */
typedef struct px_mpi_sum {
    uint32_t region, process; /* PX_NONE for all processes */
    uint32_t function;        /* indexes px_mpi.functions */
    uint32_t ranks;           /* that called it */
    uint32_t most_process;    /* the lowest of those that took longest; PX_NONE if not known */
    uint32_t last_process;    /* with `last`, the rank being added up: a function can have several rows */
    double time, wait, most, least, last;
    uint64_t calls, bytes, bins[PX_MPI_BINS];
    uint64_t unbinned_line; /* of the first row whose bins do not add up to its calls; else 0 */
} px_mpi_sum;

typedef struct px_mpi {
    px_strings names;
    px_strings functions; /* spelt as in C */
    px_region *regions;   /* sorted; `first` and `count` are of `ranks` */
    px_mpi_rank *ranks;   /* sorted by region and process */
    px_mpi_sum *sums;     /* sorted by region, process and falling time */
    size_t region_count, rank_count, sum_count;
} px_mpi;

/* NULL if it made no calls. */
const px_region *px_mpi_find_region(const px_mpi *mpi, const px_region *like);
/* `region` is one of `mpi`'s, or NULL. NULL if the rank made no calls there. */
const px_mpi_rank *px_mpi_find_rank(const px_mpi *mpi, const px_region *region, uint32_t process);
typedef struct px_mpi_sums {
    const px_mpi_sum *first, *end;
} px_mpi_sums;

/* Those of a region for one process, or for PX_NONE; costliest first. */
px_mpi_sums px_mpi_find_sums(const px_mpi *mpi, const px_region *like, uint32_t process);
void px_mpi_clear(px_mpi *mpi);
void px_mpi_free(px_mpi *mpi);

#endif
