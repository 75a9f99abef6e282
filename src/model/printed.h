/* What a text report printed: figures, and perhaps samples or MPI calls. It has no counters, so nothing here
 * can be reduced again: each level stands as the report gave it. Immutable once read. */
#ifndef PX_PRINTED_H
#define PX_PRINTED_H

#include "model/mpi.h"
#include "model/samples.h"

/* Figures under our meanings. The whole numbers come first. */
typedef enum px_figure {
    PX_FIGURE_PROCESSES,
    PX_FIGURE_THREADS,
    PX_FIGURE_CALLS,
    PX_FIGURE_FLOP,
    PX_FIGURE_INSTRUCTIONS,
    PX_FIGURE_ELAPSED,
    PX_FIGURE_ELAPSED_MEAN,
    PX_FIGURE_ELAPSED_MIN,
    PX_FIGURE_USER,
    PX_FIGURE_SYSTEM,
    PX_FIGURE_GFLOPS,
    PX_FIGURE_MFLOPS,
    PX_FIGURE_PEAK,
    PX_FIGURE_GIPS,
    PX_FIGURE_MIPS,
    PX_FIGURE_MIPS_PEAK,
    PX_FIGURE_IPC,
    PX_FIGURE_SIMD,
    PX_FIGURE_SVE,
    PX_FIGURE_MEMORY,
    PX_FIGURE_MEMORY_PEAK,
    PX_FIGURE_MEMORY_ROOF,
    PX_FIGURE_INTENSITY,
    PX_FIGURE_MONITOR_TIME, /* the time that the rates are of */
    PX_FIGURE_COUNT
} px_figure;

enum { PX_WHOLE_FIGURES = PX_FIGURE_ELAPSED };

typedef struct px_figures {
    uint32_t region; /* indexes px_printed.regions */
    px_scope scope;
    uint64_t counts[PX_WHOLE_FIGURES]; /* PX_NO_COUNT where not printed */
    double reals[PX_FIGURE_COUNT];     /* NaN where not printed */
} px_figures;

typedef struct px_printed {
    bool sampled;           /* fipp, which prints totals; fapp prints averages */
    bool modern;            /* of version 4 or later, which gives each thread its own memory traffic */
    bool threaded;          /* the program has threads */
    uint64_t process_count; /* of the job */
    uint64_t node_count;    /* 0 if not stated */
    uint32_t first_process, last_process;
    uint32_t thread_count; /* in one process; 0 if not stated */
    size_t printed_processes;
    uint64_t covered_processes; /* by the application's figures: fewer than the job's if some left no data */
    uint32_t *process_ids, *thread_ids; /* the printed ones, sorted */
    size_t process_id_count, thread_id_count;

    px_strings names;   /* of the regions */
    px_region *regions; /* sorted */
    size_t region_count;
    px_figures *figures; /* sorted by region and scope */
    size_t figure_count;
    uint32_t known[PROFFX_LEVEL_THREAD + 1]; /* by level, a bit for each figure that some row has */

    px_samples samples; /* empty unless it is `sampled` */

    /* fapp's MPI profile; NULL without one. */
    px_mpi *mpi;          /* of the printed processes */
    px_map mpi_processes; /* those */
    px_mpi *mpi_averages; /* the application's AVG times the processes; NULL if all are printed */
} px_printed;

/* To follow "the values are". */
const char *px_origin_of_values(const px_printed *printed);
/* Gives a sampled job its one region, `all`. False when out of memory. */
bool px_printed_add_whole_region(px_printed *printed);
void px_printed_free(px_printed *printed);

#endif
