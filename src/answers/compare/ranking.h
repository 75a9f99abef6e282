/* Which row of a comparison is best in its region, and the order of the rest. */
#ifndef PX_ANSWERS_COMPARE_RANKING_H
#define PX_ANSWERS_COMPARE_RANKING_H

#include "answers/compare/comparison.h"

/* Gives `table` the comparison's rows in their final order, and their unpublished part. */
void px_rank_compared_rows(px_comparison *state, proffx_table *table);

#endif
