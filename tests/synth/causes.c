#include "causes.h"

#include "loop.h"

enum cause {
    CLEAN,
    SCALAR_CODE,
    SHORT_LOOPS,
    NON_CONTIGUOUS,
    SPILLS,
    OPERATION_LATENCY,
    INTEGER_WORK,
    CONTROL_FLOW,
    NO_PREFETCH,
    CACHE_MISSES,
    BANDWIDTH,
    STORES,
    SERIAL_CODE,
    THREAD_IMBALANCE,
    SYNCHRONISATION,
    RANK_IMBALANCE
};

static const char *const names[SYNTH_CAUSES] = {
    "clean",        "scalar_code",      "short_loops",     "non_contiguous", "spills",    "operation_latency",
    "integer_work", "control_flow",     "no_prefetch",     "cache_misses",   "bandwidth", "stores",
    "serial_code",  "thread_imbalance", "synchronisation", "rank_imbalance"};

/* Pipelined so that two pipes of nine stages are full, on data that stays in the caches. */
static const struct synth_loop clean = {.fma = 12,
                                        .fp = 4,
                                        .loads = 6,
                                        .stores = 1,
                                        .integer = 2,
                                        .branches = 0.5,
                                        .in_flight = 18,
                                        .l1_misses = 0.02,
                                        .l2_misses = 0.002,
                                        .written = 0.0005,
                                        .demand = 0.03};

/* SPARC64 has no masks or gathers, and no event for spills, so those loops stay clean there. */
static void spoil_vectors(struct synth_loop *l, enum cause cause, double s) {
    if (cause == SHORT_LOOPS)
        l->idle = 0.75 * s; /* down to two trips */
    if (cause == NON_CONTIGUOUS)
        l->gathered = 0.9 * s;
    if (cause == SPILLS) {
        l->fills = 16 * s;
        l->spills = 8 * s;
    }
}

static void spoil_code(struct synth_loop *l, enum cause cause, double s) {
    if (cause == SCALAR_CODE)
        l->scalar = s;
    if (cause == OPERATION_LATENCY)
        l->in_flight /= 1 + 8 * s; /* down to two chains */
    if (cause == INTEGER_WORK)
        l->integer += 150 * s;
    if (cause == CONTROL_FLOW) {
        l->branches += 3 * s;
        l->mispredictions = s;
    }
}

static void spoil_data(struct synth_loop *l, enum cause cause, double s, double line_cycles) {
    if (cause == NO_PREFETCH) {
        l->l2_misses += 0.15 * s;
        l->demand += 0.9 * s;
    }
    if (cause == CACHE_MISSES) { /* arrays that evict each other, until most accesses miss */
        l->l1_misses += 4 * s;
        l->demand += 0.9 * s;
    }
    if (cause == BANDWIDTH) { /* streams, up to twice what memory can deliver while the core computes */
        l->l2_misses += 10 * s / line_cycles;
        l->written += 3 * s / line_cycles;
    }
    if (cause == STORES)
        l->missed_stores = 0.4 * s;
}

static struct synth_kernel plant(const struct synth_chip *chip, enum cause cause, double s) {
    struct synth_loop loop = clean;
    struct synth_kernel kernel = {.name = names[cause],
                                  .calls = 100,
                                  .serial = cause == SERIAL_CODE ? s : 0,
                                  .thread_skew = cause == THREAD_IMBALANCE ? 0.9 * s : 0,
                                  .barriers = cause == SYNCHRONISATION ? 0.6 * s : 0,
                                  .rank_skew = cause == RANK_IMBALANCE ? 0.9 * s : 0};
    if (chip == &synth_a64fx)
        spoil_vectors(&loop, cause, s);
    spoil_code(&loop, cause, s);
    spoil_data(&loop, cause, s, synth_line_cycles(chip));
    synth_run_loop(&loop, chip, &kernel);
    return kernel;
}

void synth_plant_causes(const struct synth_chip *chip, double strength, struct synth_kernel *kernels) {
    for (enum cause cause = CLEAN; cause < SYNTH_CAUSES; cause++)
        kernels[cause] = plant(chip, cause, strength);
}
