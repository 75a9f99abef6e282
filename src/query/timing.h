/* share() and rate(): each count is divided by the cycles or the time of the run that measured it. */
#ifndef PX_TIMING_H
#define PX_TIMING_H

#include "query/binder.h"

typedef enum px_divisor { PX_BY_CYCLES, PX_BY_TIME } px_divisor;

/* A run's seconds and cycles. */
proffx_status px_bind_time(px_binder *binder, uint32_t run, px_reduction reduction, uint32_t *step);
proffx_status px_bind_cycles(px_binder *binder, uint32_t run, px_reduction reduction, uint32_t *step);
/* The step `value` over the time or the cycles that the timebase gives it. */
proffx_status px_bind_timed(px_binder *binder, uint32_t value, px_divisor by, uint32_t *step);

#endif
