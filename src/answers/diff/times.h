/* Did a region's time change by more than its noise? */
#ifndef PX_ANSWERS_DIFF_TIMES_H
#define PX_ANSWERS_DIFF_TIMES_H

#include "answers/diff/rows.h"

typedef struct px_timing {
    px_diff_row row;
    size_t runs[PX_SIDES];
    unsigned unlike;    /* px_unlike flags */
    double clock_ratio; /* the new side's over the base's; 1 if they are alike or unknown */
    bool by_chance;     /* a change that noise alone could give one of so many regions */
} px_timing;

/* One for each region of the matching, for the caller to free. NULL when out of memory. */
px_timing *px_judge_times(const px_diff *diff);
/* Adds a clause for each thing that limits the verdict. */
void px_qualify_timing(const px_diff *diff, size_t region, const px_timing *timing, px_buffer *note);

#endif
