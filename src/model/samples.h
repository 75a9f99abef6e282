/* Sampled costs and call graphs, by process and thread, whoever took them. Immutable once read. */
#ifndef PX_MODEL_SAMPLES_H
#define PX_MODEL_SAMPLES_H

#include "base/limits.h"
#include "base/map.h"
#include "base/strings.h"

#include <math.h>

/* The limits that docs/input.md states. */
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

/* A procedure, loop or line. What is not printed is PX_NONE, PX_NO_COUNT or NaN. */
typedef struct px_cost {
    uint32_t name, kind, execution; /* index px_samples.names; a line's kind is its file */
    uint32_t start, end, nest;
    uint64_t cost, barrier, mpi;
    double seconds;
} px_cost;

#define PX_NO_COST                                                                                           \
    ((px_cost){PX_NONE, PX_NONE, PX_NONE, PX_NONE, PX_NONE, PX_NONE, 0, PX_NO_COUNT, PX_NO_COUNT, NAN})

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

/* fipp prints tables. The others give every sample, but do not say which were spent waiting. */
typedef enum px_sampler { PX_BY_FIPP, PX_BY_PERF, PX_BY_FOLDED } px_sampler;

typedef struct px_samples {
    px_sampler sampler;
    double sample_ms; /* NaN if not stated */
    /* Of perf: the name of its event, and a sample's mean period, which is NaN if not stated. */
    uint32_t event;
    double period;
    /* Where the periods differ, a cost is a sum of periods and has this unit. NULL if it counts samples. */
    const char *weighed_in;
    px_strings names;
    px_costs costs[PROFFX_BY_LINE + 1];
    px_frame *frames;
    px_graph *graphs; /* sorted by scope */
    size_t frame_count, frame_capacity, graph_count, graph_capacity;
    uint32_t unknown_stack; /* the name of the root that holds the samples without a stack */
} px_samples;

static inline uint64_t px_count_or_zero(uint64_t count) {
    return count == PX_NO_COUNT ? 0 : count;
}

/* How many samples of the mean period a cost stands for. */
static inline double px_cost_samples(const px_samples *samples, uint64_t cost) {
    return samples->weighed_in ? (double)cost / samples->period : (double)cost;
}

static inline const char *px_cost_unit(const px_samples *samples) {
    return samples->weighed_in ? samples->weighed_in : "samples";
}

/* "" if it is not named. */
static inline const char *px_sampled_event(const px_samples *samples) {
    return samples->sampler == PX_BY_PERF ? samples->names.items[samples->event].text : "";
}

static inline double px_cost_seconds(const px_samples *samples, uint64_t cost) {
    return px_cost_samples(samples, cost) * samples->sample_ms / 1000;
}

/* For px_sort_by and bsearch, on anything that starts with its scope, as cost blocks and graphs do. */
uint64_t px_key_of_scoped(const void *item);
int px_compare_scopes(const void *a, const void *b);
/* NULL if absent. */
const px_cost_block *px_costs_find(const px_costs *costs, px_scope scope);
/* The graphs that lie within a scope: `*count` from the one returned. */
size_t px_graphs_within(const px_samples *samples, px_scope scope, size_t *count);

/* For readers. Those that return a bool give false when out of memory. */
void px_add_cost(px_cost *sum, const px_cost *row);
bool px_costs_add_row(px_costs *costs, px_cost row);
bool px_costs_add_block(px_costs *costs, px_cost_block block);
/* To the blocks of threads, or else of processes, adds those of their wholes. */
bool px_costs_add_up(px_costs *costs);

void px_samples_clear(px_samples *samples);

#endif
