/* Adds up samples as they stream by, so that memory goes by distinct stacks and not by samples. */
#ifndef PX_STACKS_TALLY_H
#define PX_STACKS_TALLY_H

#include "model/samples.h"

/* Whose samples these are. What a file does not print is PX_NONE. */
typedef struct px_owner {
    uint32_t file, event; /* the event indexes px_stacks_tally.names */
    uint32_t pid, tid;
} px_owner;

/* The samples of one event on one thread. */
typedef struct px_track {
    px_owner owner;
    uint32_t root; /* its node, which has no name */
    uint64_t samples, weight;
    uint64_t period;    /* of each of its samples; 0 if they differ */
    double first, last; /* in seconds; NaN without times */
    bool periods_known, has_stacks;
} px_track;

/* A node comes after its parent. */
typedef struct px_stack_node {
    uint32_t parent, name;
    uint64_t weight; /* of the samples that end here */
} px_stack_node;

/* A line of a procedure. */
typedef struct px_code_line {
    uint32_t name, file, number;
} px_code_line;

typedef struct px_line_weight {
    uint32_t track;
    px_code_line line;
    uint64_t weight;
} px_line_weight;

/* A zeroed one is empty. */
typedef struct px_stacks_tally {
    px_strings names;
    px_track *tracks;
    px_stack_node *nodes;
    px_line_weight *lines;
    size_t track_count, track_capacity, node_count, node_capacity, line_count, line_capacity;
    px_map track_of, children, line_of;
    uint64_t weight; /* of all events, only to bound the sums */
} px_stacks_tally;

typedef struct px_sample {
    px_owner owner;
    uint64_t period; /* 0 if not printed */
    double time;     /* NaN if not printed */
} px_sample;

/* Where a sample was taken. */
typedef struct px_stack {
    const uint32_t *names; /* from the leaf outward; at least one */
    size_t depth;
    bool has_callers;  /* they were recorded */
    px_code_line line; /* of the leaf; its number is 0 if unknown */
} px_stack;

static inline uint64_t px_weight_of(const px_sample *sample) {
    return sample->period ? sample->period : 1;
}

/* No more than this may be added in all. */
#define PX_MAX_WEIGHT UINT64_C(9000000000000000000)

/* Counts a sample for its track, and returns the index of that, or PX_NONE when out of memory. */
uint32_t px_tally_count(px_stacks_tally *tally, const px_sample *sample);
/* Then its weight goes to its stack, alone or with that of others. False when out of memory. */
bool px_tally_weigh(px_stacks_tally *tally, uint32_t track, const px_stack *stack, uint64_t weight);
/* Frees what only adding needs. */
void px_tally_close(px_stacks_tally *tally);
void px_tally_clear(px_stacks_tally *tally);

#endif
