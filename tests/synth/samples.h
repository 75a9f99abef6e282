/* What fipp would sample of a job. Each region is a procedure that main calls, with one loop and one line. */
#ifndef PROFFX_SYNTH_SAMPLES_H
#define PROFFX_SYNTH_SAMPLES_H

#include "model.h"

#define SYNTH_SAMPLE_MS 10
#define SYNTH_CORE_FLOP_A_CYCLE 32

/* Samples. `barrier` is a part of `cost`, and the rest falls in the loop. */
struct synth_cost {
    uint64_t cost, barrier;
};

struct synth_tally {
    uint64_t microseconds, cycles, instructions, simd, flop, sve, bytes;
};

/* Each fills one for each thread. */
void synth_thread_costs(const struct synth_model *model, struct synth_process process, uint32_t region,
                        struct synth_cost *costs);
void synth_thread_work(const struct synth_model *model, struct synth_process process,
                       struct synth_tally *work);

/* Of the procedure. It has ten lines, and the loop and the line start at the second. */
static inline uint32_t synth_first_line(uint32_t region) {
    return 10 * region + 1;
}

/* fipp's statistics in the order of its XML, but for the two counts and the ratio to the memory's peak. */
struct synth_statistics {
    double seconds, gflops, peak, memory, simd, sve, ipc, gips;
};

/* `work` is the sum of so many threads, with the longest one's time. */
struct synth_statistics synth_statistics_of(const struct synth_model *model, const struct synth_tally *work,
                                            uint64_t threads);

#endif
