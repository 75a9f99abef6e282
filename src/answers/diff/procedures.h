/* The sampled costs of two profiles, by procedure, loop or line. */
#ifndef PX_ANSWERS_DIFF_PROCEDURES_H
#define PX_ANSWERS_DIFF_PROCEDURES_H

#include "answers/diff/rows.h"

/* Adds their rows, the largest change first. Nothing, unless both sides have samples. Where those give no
 * seconds, the counts that moved most go to `moved`. */
proffx_status px_compare_procedures(const px_diff *diff, size_t region, proffx_table *moved,
                                    proffx_error *error);

#endif
