/* The three usual kinds of region. */
#ifndef PROFFX_SYNTH_KERNELS_H
#define PROFFX_SYNTH_KERNELS_H

#include "chip.h"

#define SYNTH_KERNELS 3
#define SYNTH_LONGEST_CYCLES 4e9 /* no region is longer at scale 1 */

struct synth_kernel {
    const char *name;
    double cycles; /* of the slowest rank at scale 1 */
    unsigned calls;
    bool imbalanced;
    double serial;                 /* part of the time in which only thread 0 works */
    double barriers;               /* part in which none does */
    double thread_skew, rank_skew; /* how much less work the first has than the last */
    struct synth_time time;        /* of a thread while it works */
    struct synth_work work;
};

extern const struct synth_kernel synth_kernels[SYNTH_KERNELS];

/* Takes most of the wait for floating-point results out of dense_kernel. Its work stays the same. */
void synth_tune_dense_kernel(struct synth_kernel kernels[SYNTH_KERNELS]);

#endif
