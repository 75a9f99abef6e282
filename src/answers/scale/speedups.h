/* The ideal and the fitted speed-up beside the measured one. */
#ifndef PX_ANSWERS_SCALE_SPEEDUPS_H
#define PX_ANSWERS_SCALE_SPEEDUPS_H

#include "proffx.h"

/* Adds an unpublished part. */
void px_add_speedups(proffx_table *scale);

#endif
