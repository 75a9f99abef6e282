/* What changed in each region besides its time: the parts of a diff, and the sentences that lead it. */
#ifndef PX_ANSWERS_DIFF_STORY_H
#define PX_ANSWERS_DIFF_STORY_H

#include "answers/diff/accounting.h"
#include "answers/diff/times.h"

typedef struct px_diff_parts {
    proffx_table *metrics, *causes, *weighty, *layers, *stories;
} px_diff_parts;

/* Makes the parts. px_attach_diff_parts must follow, whatever fails meanwhile. */
px_diff_parts px_make_diff_parts(const px_diff *diff);
void px_attach_diff_parts(const px_diff_parts *parts, proffx_table *table);
/* The region's rows are the diff's last, from row `time` on. */
proffx_status px_tell_story(const px_diff *diff, size_t region, const px_timing *timing,
                            const px_bucket_rows *buckets, size_t time, const px_diff_parts *parts,
                            proffx_error *error);

#endif
