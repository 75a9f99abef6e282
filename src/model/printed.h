/* What a text report printed: figures, sampled costs and call graphs. It has no counters, so nothing here can
 * be reduced again: each level stands as the report gave it. Immutable once read. */
#ifndef PX_PRINTED_H
#define PX_PRINTED_H

#include "model/mpi.h"

/* The limits that docs/text-reports.md states. */
enum { PX_MAX_CALL_DEPTH = 10000, PX_MAX_PRINTED_ROWS = 200000000 };
#define PX_MAX_COST UINT64_C(1000000000000000)

#define PX_NO_COUNT UINT64_MAX
/* The name of the row that holds the cost which a table does not list. */
#define PX_NOT_ITEMISED "(not itemised)"
/* The process of a call graph that belongs to a spawned process. */
#define PX_SPAWNED (PX_NONE - 1)

/* The application has PX_NONE for both, and a process for its thread. */
typedef struct px_scope {
    uint32_t process, thread;
} px_scope;

#define PX_APPLICATION ((px_scope){PX_NONE, PX_NONE})

static inline proffx_level px_scope_level(px_scope scope) {
    return scope.process == PX_NONE  ? PROFFX_LEVEL_APPLICATION
           : scope.thread == PX_NONE ? PROFFX_LEVEL_PROCESS
                                     : PROFFX_LEVEL_THREAD;
}

/* Sorts a whole before its parts. */
static inline uint64_t px_scope_key(px_scope scope) {
    return px_pair(scope.process + 1, scope.thread + 1);
}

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

/* A procedure, loop or line. What is not printed is PX_NONE, PX_NO_COUNT or NaN. */
typedef struct px_cost {
    uint32_t name, kind, execution; /* index px_printed.names */
    uint32_t start, end, nest;
    uint64_t cost, barrier, mpi;
    double seconds;
} px_cost;

typedef struct px_cost_block {
    px_scope scope;
    px_cost total;
    size_t first, count; /* its rows */
    /* The rows after those, which only a separate MPI table prints: they have no `cost`. */
    size_t mpi_only_count;
} px_cost_block;

typedef struct px_costs {
    px_cost *rows;
    px_cost_block *blocks; /* sorted by scope */
    size_t row_count, row_capacity, block_count, block_capacity;
    bool of_costliest_thread; /* -bmax: no cost is a total */
} px_costs;

/* A row of a call graph, in pre-order. The depth is 0 for a root and at most one more than the last row's. */
typedef struct px_frame {
    uint32_t name, depth;
    uint64_t self, inclusive;
} px_frame;

typedef struct px_graph {
    px_scope scope;
    size_t first, count; /* its frames */
    uint64_t cost;
} px_graph;

typedef struct px_printed {
    bool sampled;           /* fipp, which prints totals; fapp prints averages */
    bool a64fx;             /* of version 4 or later */
    bool threaded;          /* the program has threads */
    double sample_ms;       /* NaN if not stated */
    uint64_t process_count; /* of the job */
    uint64_t node_count;    /* 0 if not stated */
    uint32_t first_process, last_process;
    uint32_t thread_count; /* in one process; 0 if not stated */
    size_t printed_processes;
    uint64_t covered_processes; /* by the application's figures: fewer than the job's if some left no data */
    uint32_t *process_ids, *thread_ids; /* the printed ones, sorted */
    size_t process_id_count, thread_id_count;

    px_strings names;
    px_region *regions; /* sorted */
    size_t region_count;
    px_figures *figures; /* sorted by region and scope */
    size_t figure_count;
    uint32_t known[PROFFX_LEVEL_THREAD + 1]; /* by level, a bit for each figure that some row has */

    px_costs costs[PROFFX_BY_LINE + 1];
    px_frame *frames;
    px_graph *graphs; /* sorted by scope */
    size_t frame_count, frame_capacity, graph_count, graph_capacity;
    uint32_t unknown_stack; /* the name of the root that holds the samples without a stack */

    /* fapp's MPI profile; NULL without one. */
    px_mpi *mpi;          /* of the printed processes */
    px_map mpi_processes; /* those */
    px_mpi *mpi_averages; /* the application's AVG times the processes; NULL if all are printed */
} px_printed;

static inline uint64_t px_count_or_zero(uint64_t count) {
    return count == PX_NO_COUNT ? 0 : count;
}

static inline double px_cost_seconds(const px_printed *printed, uint64_t cost) {
    return (double)cost * printed->sample_ms / 1000;
}

/* For px_sort_by and bsearch, on anything that starts with its scope, as cost blocks and graphs do. */
uint64_t px_key_of_scoped(const void *item);
int px_compare_scopes(const void *a, const void *b);
/* NULL if absent. */
const px_cost_block *px_costs_find(const px_costs *costs, px_scope scope);
/* The graphs that lie within a scope: `*count` from the one returned. */
size_t px_graphs_within(const px_printed *printed, px_scope scope, size_t *count);
void px_printed_free(px_printed *printed);

#endif
