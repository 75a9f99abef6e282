#include "samples.h"

enum { TICKS_A_MICROSECOND = 100 };

/* The first thread of a team never waits, and each further one a little longer. */
void synth_thread_costs(const struct synth_model *model, struct synth_process process, uint32_t region,
                        struct synth_cost *costs) {
    struct synth_row rows[SYNTH_MAX_THREADS];
    synth_thread_rows(model, process, region, rows);
    for (uint32_t t = 0; t < model->options.threads; t++) {
        uint64_t cost = rows[t].count[0] / TICKS_A_MICROSECOND / 1000 / SYNTH_SAMPLE_MS + 1;
        costs[t] = (struct synth_cost){cost, cost * t / model->options.threads / 4};
    }
}

void synth_thread_work(const struct synth_model *model, struct synth_process process,
                       struct synth_tally *work) {
    struct synth_row rows[SYNTH_MAX_THREADS];
    synth_thread_rows(model, process, model->options.regions, rows);
    for (uint32_t t = 0; t < model->options.threads; t++) {
        uint64_t cycles = rows[t].count[1], part = cycles / (t + 2);
        work[t] =
            (struct synth_tally){.microseconds = rows[t].count[0] / TICKS_A_MICROSECOND / 100 * 100 + 100,
                                 .cycles = cycles,
                                 .instructions = cycles + part,
                                 .simd = part,
                                 .flop = cycles + 8 * part,
                                 .sve = 8 * part,
                                 .bytes = 2 * part};
    }
}

static double ratio(uint64_t part, uint64_t whole) {
    return whole ? (double)part / (double)whole : 0;
}

struct synth_statistics synth_statistics_of(const struct synth_model *model, const struct synth_tally *work,
                                            uint64_t threads) {
    double gflops = ratio(work->flop, work->microseconds) / 1000;
    return (struct synth_statistics){
        .seconds = (double)work->microseconds / 1e6,
        .gflops = gflops,
        .peak = 100 * gflops / ((double)threads * SYNTH_CORE_FLOP_A_CYCLE * model->chip->mhz / 1000),
        .memory = ratio(work->bytes, work->microseconds) / 1000,
        .simd = 100 * ratio(work->simd, work->instructions),
        .sve = 100 * ratio(work->sve, work->flop),
        .ipc = ratio(work->instructions, work->cycles),
        .gips = ratio(work->instructions, work->microseconds) / 1000};
}
