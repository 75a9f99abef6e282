/* A comparison's rows, gathered by the columns of --group-by. */
#ifndef PX_ANSWERS_COMPARE_GROUPS_H
#define PX_ANSWERS_COMPARE_GROUPS_H

#include "answers/compare/comparison.h"

/* Fills the table with a row for each region and group. */
void px_group_compared_rows(const px_comparison *state, proffx_table *table);

#endif
