/* The warnings of a comparison, each said once, with how many profiles it concerns. */
#ifndef PX_ANSWERS_COMPARE_CAUTIONS_H
#define PX_ANSWERS_COMPARE_CAUTIONS_H

#include "answers/compare/comparison.h"

void px_warn_of_comparison(const px_comparison *state, proffx_table *table);

#endif
