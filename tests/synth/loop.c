/* Each unit needs some cycles for the loop, and the slowest sets the pace; what a unit needs beyond the
 * faster ones is the wait for it. Misses that nothing foresaw stall the core on top of that. The costs are
 * the A64FX's, from its Microarchitecture Manual, and SPARC64 borrows them. */
#include "loop.h"

#define VECTORS 1e7 /* in a region */
#define FP_LATENCY 9
#define L1_LATENCY 11
#define L2_LATENCY 42
#define MEMORY_LATENCY 260
#define REFILL_CYCLES 15 /* of the pipeline, after a mispredicted branch */
#define OVERLAPPED_MISSES 3
#define SUSTAINED 0.82 /* of memory's peak */
#define MEAN_COMMIT 3.5
/* Real code has a little of every wait, which also keeps the noise from turning a remainder negative. */
#define TRACE 0.002
#define TRACES 18

static double excess(double needed, double spent) {
    return needed > spent ? needed - spent : 0;
}

static struct synth_work count_instructions(const struct synth_loop *l, const struct synth_chip *chip) {
    double vectors = (1 - l->scalar) / (1 - l->idle), scalars = l->scalar * chip->lanes,
           trips = vectors + scalars;
    struct synth_work w = {.simd_fma = l->fma * vectors,
                           .simd_fp = l->fp * vectors,
                           .scalar_fma = l->fma * scalars,
                           .scalar_fp = l->fp * scalars,
                           .simd_load = (l->loads + l->fills) * vectors,
                           .simd_store = (l->stores + l->spills) * vectors,
                           .fp_load = l->loads * scalars,
                           .fp_store = l->stores * scalars,
                           .branch = l->branches * trips,
                           .fills = l->fills * vectors,
                           .spills = l->spills * vectors,
                           .gathered = l->gathered,
                           .active = 1 - l->idle,
                           .even = true};
    w.instructions =
        (l->fma + l->fp + l->loads + l->stores + l->integer + l->branches) * trips + w.fills + w.spills;
    return w;
}

/* Two loads a cycle or one store; a gather is four flows on both pipes, and a scatter eight. */
static double l1_cycles(const struct synth_work *w) {
    return (w->simd_load + w->fp_load) / 2 + w->simd_store + w->fp_store +
           w->gathered * (3.5 * w->simd_load + 7 * w->simd_store);
}

/* Returns the cycles so far. */
static double wait_for_units(const struct synth_loop *l, const struct synth_work *w, struct synth_time *t) {
    double fp = w->simd_fma + w->simd_fp + w->scalar_fma + w->scalar_fp,
           spent = w->instructions / MEAN_COMMIT;
    double integer =
        w->instructions - fp - w->simd_load - w->simd_store - w->fp_load - w->fp_store - w->branch;
    t->commit[0] = t->commit[1] = 0.08 * spent;
    t->commit[2] = 0.1 * spent;
    t->commit[3] = 0.74 * spent;
    spent += t->int_op = excess(integer / 2, spent);
    spent += t->fp_op = excess(fp * FP_LATENCY / l->in_flight, spent);
    /* A value that was spilt is filled just before its use, too late to hide all of the load. */
    return spent + (t->fp_l1 = excess(l1_cycles(w), spent) + w->fills * L1_LATENCY / l->in_flight);
}

static double wait_for_data(const struct synth_loop *l, double line_cycles, double spent,
                            struct synth_time *t) {
    spent += t->branch = l->mispredictions * REFILL_CYCLES;
    spent += t->store = l->missed_stores * L2_LATENCY;
    spent += t->fp_l2 = l->l1_misses * l->demand * L2_LATENCY / OVERLAPPED_MISSES;
    double latency = l->l2_misses * l->demand * MEMORY_LATENCY / OVERLAPPED_MISSES;
    t->fp_memory = latency + excess((l->l2_misses + l->written) * line_cycles / SUSTAINED, spent + latency);
    return spent + t->fp_memory;
}

static void share_time(struct synth_time *t, double cycles) {
    double *const waits[] = {&t->int_memory, &t->fp_memory,   &t->int_l2,      &t->fp_l2,     &t->int_l1,
                             &t->fp_l1,      &t->prefetch_hw, &t->prefetch_sw, &t->store,     &t->int_op,
                             &t->fp_op,      &t->fetch,       &t->branch,      &t->commit_uop};
    for (unsigned i = 0; i < sizeof waits / sizeof *waits; i++)
        *waits[i] = *waits[i] / cycles + TRACE;
    for (unsigned i = 0; i < 4; i++)
        t->commit[i] /= cycles;
    t->cycles = 1;
}

static void share_work(struct synth_work *w, double cycles) {
    double *const amounts[] = {&w->instructions, &w->simd_fma,   &w->simd_fp,  &w->scalar_fma, &w->scalar_fp,
                               &w->simd_load,    &w->simd_store, &w->fp_load,  &w->fp_store,   &w->branch,
                               &w->fills,        &w->spills,     &w->bandwidth};
    for (unsigned i = 0; i < sizeof amounts / sizeof *amounts; i++)
        *amounts[i] /= cycles;
}

void synth_run_loop(const struct synth_loop *loop, const struct synth_chip *chip,
                    struct synth_kernel *kernel) {
    double line_cycles = synth_line_cycles(chip), lines = loop->l2_misses + loop->written;
    struct synth_work work = count_instructions(loop, chip);
    struct synth_time time = {0};
    double cycles =
        wait_for_data(loop, line_cycles, wait_for_units(loop, &work, &time), &time) / (1 - TRACES * TRACE);
    work.bandwidth = lines * line_cycles;
    work.written = loop->written / lines;
    work.l1_per_l2 = 1 + loop->l1_misses / loop->l2_misses;
    work.demand = loop->demand;
    share_time(&time, cycles);
    share_work(&work, cycles);
    kernel->time = time;
    kernel->work = work;
    kernel->cycles = VECTORS * cycles;
}
