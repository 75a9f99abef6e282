/* The MPI records of one execution: totals by rank, and sums by function. Immutable once built. Times are
 * whole nanoseconds held in doubles, so that a sum does not depend on the order of the rows. */
#ifndef PX_MPI_H
#define PX_MPI_H

#include "model/mpi_names.h"
#include "model/run.h"

#define PX_NANO 1e9

/* Messages below 4 KiB, 64 KiB and 1 MiB, and the rest. */
enum { PX_MPI_BINS = 4 };

/* A row's function and calls, and a link to its rank's row before it. Ranks that call alike share their
 * steps. */
typedef struct px_mpi_step {
    uint32_t function; /* PX_NONE for the start of a region's chains */
    uint32_t calls;    /* at most UINT32_MAX */
    uint32_t previous;
    uint32_t next; /* the step that followed it last time, or PX_NONE */
    uint32_t sum;  /* while they are built: that of its function over all processes, or PX_NONE */
} px_mpi_step;

/* One rank in one region. A rank without calls there has none. */
typedef struct px_mpi_rank {
    uint32_t region, process; /* `region` indexes px_mpi.regions */
    uint32_t last_step;       /* indexes px_mpi.steps */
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
    px_mpi_step *steps;
    size_t region_count, rank_count, sum_count, step_count;
    uint64_t digest; /* see px_mpi_builder */
    bool skimmed;    /* the digest is all that was read */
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
/* A function's sum over all processes, by its name; NULL if there is none. */
const px_mpi_sum *px_mpi_find_sum(const px_mpi *mpi, const px_region *like, const char *function);
/* The region `all` of the same spawn, or NULL. */
const px_region *px_mpi_find_whole(const px_mpi *mpi, uint32_t spawn);
/* Sets a rank's calls of each function, counting at most UINT32_MAX a row. `rank` may be NULL. */
void px_mpi_count_calls(const px_mpi *mpi, const px_mpi_rank *rank, uint64_t *by_function);
/* How many of the job's first processes have a row of MPI_Init or MPI_Finalize. */
size_t px_mpi_count_started(const px_mpi *mpi);
void px_mpi_clear(px_mpi *mpi);
void px_mpi_free(px_mpi *mpi);

#endif
