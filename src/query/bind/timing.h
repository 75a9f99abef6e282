/* share() and rate(): each count is divided by the cycles or the time of the run that measured it. */
#ifndef PX_QUERY_BIND_TIMING_H
#define PX_QUERY_BIND_TIMING_H

#include "query/bind/binder.h"

typedef enum px_divisor { PX_BY_CYCLES, PX_BY_TIME, PX_DIVISOR_COUNT } px_divisor;

/* A run's seconds and cycles. */
proffx_status px_bind_time(px_binder *binder, uint32_t run, px_reduction reduction, uint32_t *step);
proffx_status px_bind_cycles(px_binder *binder, uint32_t run, px_reduction reduction, uint32_t *step);
/* Cycles per second of a run of counters: the header's clock, or the chip's that the fastest thread came
 * near. */
proffx_status px_bind_clock(px_binder *binder, uint32_t run, uint32_t *step);
/* The seconds that a run's cycles stand for, added over the threads. Without cycles, all of its time. */
proffx_status px_bind_counted_time(px_binder *binder, uint32_t run, uint32_t *step);
/* The step `value` over the time or the cycles that the timebase gives it. */
proffx_status px_bind_timed(px_binder *binder, uint32_t value, px_divisor by, uint32_t *step);

#endif
