/* Which of a region's causes were resolved, which remain, and which are new. */
#ifndef PX_ANSWERS_DIFF_CAUSES_H
#define PX_ANSWERS_DIFF_CAUSES_H

#include "answers/diff/times.h"

/* Adds a row for each cause whose fate the files tell, and sentences on those and on the others. */
proffx_status px_compare_causes(const px_diff *diff, size_t region, const px_timing *timing,
                                bool work_changed, proffx_table *part, px_buffer *story, proffx_error *error);

#endif
