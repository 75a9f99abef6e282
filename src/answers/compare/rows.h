/* The rows of a comparison, region by region, in the order given. */
#ifndef PX_ANSWERS_COMPARE_ROWS_H
#define PX_ANSWERS_COMPARE_ROWS_H

#include "answers/compare/comparison.h"

/* Makes `rows` and `drawn`. Fails if no profile gives one of the further names. */
proffx_status px_make_compared_rows(px_comparison *state, proffx_error *error);

#endif
