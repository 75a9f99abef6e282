/* What people are shown of a region's rows: those that matter, and each side in a few layers. */
#ifndef PX_ANSWERS_DIFF_SHOWN_H
#define PX_ANSWERS_DIFF_SHOWN_H

#include "answers/diff/accounting.h"

/* In both, the region's rows are the diff's last, and `time` is the first of them. This one returns how many
 * it left out. */
size_t px_pick_weighty_rows(const px_diff *diff, size_t time, proffx_table *part);
void px_add_layers(const px_diff *diff, size_t time, const px_bucket_rows *buckets, proffx_table *part);

#endif
