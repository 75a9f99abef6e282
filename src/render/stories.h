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
/* Otherwise its rows are the user's procedures, or MPI functions. */
bool px_is_of_cycles(const px_story *story);

#endif
