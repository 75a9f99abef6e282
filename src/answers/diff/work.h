/* What changed in a region's work. */
#ifndef PX_ANSWERS_DIFF_WORK_H
#define PX_ANSWERS_DIFF_WORK_H

#include "answers/diff/times.h"

/* Adds a row for each metric that moved, and a sentence on them. True if the work itself changed, rather than
 * only its pace. */
bool px_compare_work(const px_diff *diff, size_t region, const px_timing *timing, proffx_table *part,
                     px_buffer *story);

#endif
