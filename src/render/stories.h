/* A diff, region by region: the marked ones first, and then `all`. */
#ifndef PX_RENDER_STORIES_H
#define PX_RENDER_STORIES_H

#include "render/slices.h"
#include "table/parts_diff.h"

typedef struct px_story {
    const proffx_table *diff;
    size_t next;      /* of two passes over the regions */
    size_t row;       /* of the region's time */
    const char *text; /* what changed in the work; printable, and may be "" */
    size_t slight;    /* rows that are not among the weighty */
    bool summed;      /* their seconds are added over threads */
    px_slice metrics, causes, weighty, layers;
} px_story;

/* Steps to the next region, starting from (px_story){.diff = table}. */
bool px_story_next(px_story *story);
/* What the seconds of the weighty rows are, where they are not a part of the elapsed time. */
void px_say_summed(px_buffer *text, const px_story *story);
/* Says how many rows were left out, if any were. */
void px_say_slight_rows(px_buffer *text, const px_story *story);

#endif
