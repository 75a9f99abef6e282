/* A small model of a core: from what a loop does to the cycles that it takes. */
#ifndef PROFFX_SYNTH_LOOP_H
#define PROFFX_SYNTH_LOOP_H

#include "kernels.h"

/* Amounts are for one full vector of elements. */
struct synth_loop {
    double fma, fp, loads, stores, integer, branches; /* instructions, were it all SIMD */
    double fills, spills;
    double scalar;         /* part of the elements that are done one at a time */
    double idle;           /* part of a vector's lanes that are masked off */
    double gathered;       /* part of the vector accesses that is indexed */
    double in_flight;      /* independent operations that the core has to choose from */
    double l1_misses;      /* besides those of L2 */
    double l2_misses;      /* lines read from memory */
    double written;        /* lines written to it */
    double demand;         /* part of the misses that no prefetch covers */
    double mispredictions; /* of branches */
    double missed_stores;  /* that hold the store queue until their line has come */
};

/* Sets the kernel's time, work and cycles. */
void synth_run_loop(const struct synth_loop *loop, const struct synth_chip *chip,
                    struct synth_kernel *kernel);

#endif
