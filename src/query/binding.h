/* What bind.c, timing.c and outputs.c share. Failures go to the binder's error. */
#ifndef PX_BINDING_H
#define PX_BINDING_H

#include "query/bind.h"

typedef enum px_divisor { PX_BY_CYCLES, PX_BY_TIME } px_divisor;

static inline const px_header *px_bind_header(const px_binder *binder, uint32_t run) {
    return &binder->profile->runs[run].input.header;
}

/* bind.c. `run` is the number after '@', or 0. */
proffx_status px_bind_name(px_binder *binder, const char *name, uint32_t run, uint32_t *step);
uint32_t px_bind_input(px_binder *binder, px_input_spec spec);
/* Fails with PROFFX_ERROR_LACKING. `run` is an index, or PX_NONE for all. */
proffx_status px_bind_lacking(const px_binder *binder, const char *what, uint32_t run);
/* Fails if the program has. */
proffx_status px_bind_status(const px_binder *binder);
/* Counts one more level of recursion against the limit. */
proffx_status px_bind_descend(px_binder *binder);

/* timing.c. A run's seconds and cycles. */
proffx_status px_bind_time(px_binder *binder, uint32_t run, px_reduction reduction, uint32_t *step);
proffx_status px_bind_cycles(px_binder *binder, uint32_t run, px_reduction reduction, uint32_t *step);
/* The step `value` over the time or the cycles that the timebase gives it. */
proffx_status px_bind_timed(px_binder *binder, uint32_t value, px_divisor by, uint32_t *step);

#endif
