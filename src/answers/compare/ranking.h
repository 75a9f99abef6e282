/* Which row of a comparison is best in its region, and the order of the rest. */
#ifndef PX_ANSWERS_COMPARE_RANKING_H
#define PX_ANSWERS_COMPARE_RANKING_H

#include "answers/compare/comparison.h"

typedef struct px_ranking {
    const px_comparison *state;
    size_t column;
    px_better better;
    bool reversed;
} px_ranking;

/* The figure to sort by, or else the time. */
px_ranking px_merit_of(const px_comparison *state);
/* Like strcmp, by region and then by the ranking's column. Rows without the value come last either way. */
int px_compare_ranked(const px_ranking *by, size_t x, size_t y);
/* Gives `table` the comparison's rows in their final order, and their unpublished part. */
void px_rank_compared_rows(const px_comparison *state, proffx_table *table);

#endif
