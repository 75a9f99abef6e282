/* What a kernel does, in terms of no CPU, and how each chip's events count it. */
#ifndef PROFFX_SYNTH_CHIP_H
#define PROFFX_SYNTH_CHIP_H

#include <stdbool.h>
#include <stdint.h>

#define SYNTH_MAX_EVENTS 160
#define SYNTH_MAX_COLUMNS 10
#define SYNTH_UNUSED (SYNTH_MAX_EVENTS - 1) /* an empty counter slot; its rate stays 0 */
#define SYNTH_CMGS 4
#define SYNTH_CMG_CORES 12

/* Disjoint shares of a cycle. `cycles` less all of them is stalled for no counted reason. */
struct synth_time {
    double cycles;
    double int_memory, fp_memory, int_l2, fp_l2, int_l1, fp_l1, prefetch_hw, prefetch_sw, store;
    double int_op, fp_op, fetch, branch, barrier;
    double commit_uop, commit[4];
};

/* Work per cycle. The kinds of instruction are disjoint; the rest of `instructions` is integer arithmetic. */
struct synth_work {
    double instructions;
    double simd_fma, simd_fp, scalar_fma, scalar_fp;
    double simd_load, simd_store, fp_load, fp_store, int_load, int_store, prefetch, branch;
    double fills, spills; /* those of the SIMD loads and stores that the compiler added */
    double bandwidth;     /* memory traffic, as a part of a core's share of the peak */

    /* Ratios, not amounts. */
    double written;      /* part of the memory traffic that is write-back */
    double l1_per_l2;    /* L1D misses for each L2 miss */
    double demand;       /* part of the misses that no prefetch covered */
    double gathered;     /* part of the SIMD loads and stores that is indexed */
    double active;       /* part of the lanes; if 0, it follows from `gathered` */
    double single;       /* part of the flop in single precision */
    double tlb_per_miss; /* first-level TLB misses for each L1D miss */
    bool even;           /* pipes A and B share the work equally, as full ones do */
};

struct synth_event {
    const char *name;
    unsigned code;
    bool cmg_wide;
};

struct synth_chip {
    unsigned mhz, cores, default_threads;
    unsigned lanes, line_bytes; /* doubles in a vector, and the size of a cache line */
    double peak_bytes;          /* per second, for all the cores */
    unsigned run_count, columns;
    const struct synth_event *events;
    const uint8_t (*sets)[SYNTH_MAX_COLUMNS]; /* each run's events, as indices into `events` */

    /* Sets each event's count per cycle. The result is linear in the times and in the amounts of work, so
     * identities that hold for one call hold for any mixture of calls. */
    void (*rates)(const struct synth_chip *chip, const struct synth_time *time, const struct synth_work *work,
                  bool eco, double *rate);

    /* The event whose count `event` shows on that CMG; NULL without CMGs. */
    unsigned (*seen_on_cmg)(unsigned event, unsigned cmg);
};

extern const struct synth_chip synth_fx10, synth_k, synth_a64fx;

/* Cache lines to and from memory per cycle. */
static inline double synth_memory_lines(const struct synth_chip *chip, const struct synth_work *work) {
    return work->bandwidth * chip->peak_bytes / chip->cores / (chip->mhz * 1e6) / chip->line_bytes;
}

/* The cycles that a line takes at a core's share of the peak. */
static inline double synth_line_cycles(const struct synth_chip *chip) {
    return 1 / synth_memory_lines(chip, &(struct synth_work){.bandwidth = 1});
}

#endif
