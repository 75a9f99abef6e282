/* Jobs next to each other on one axis of time, each a stack of the same layers. */
#ifndef PX_RENDER_CHARTS_STACKS_H
#define PX_RENDER_CHARTS_STACKS_H

#include "render/output.h"
#include "table/parts_diff.h"

#define PX_UNACCOUNTED_COLOR "#d4d4d4"

typedef struct px_layer {
    const char *name, *color;
} px_layer;

typedef struct px_stack {
    const char *name, *remark;      /* before and after the bar; the remark may be NULL */
    double time;                    /* after the bar; may be NaN */
    double seconds[PX_MOST_LAYERS]; /* NaN is not drawn */
} px_stack;

typedef struct px_stacks {
    const char *caption;
    px_stack *bars;
    size_t bar_count;
    px_layer layers[PX_MOST_LAYERS];
    size_t layer_count;
    bool ours;  /* the names of the layers are */
    bool plain; /* the bars are just time, and need no legend */
} px_stacks;

/* A bar is as long as the sum of its layers: where some are below 0, the others shrink to make up for it.
 * Bars that are too many for a name each get sorted by time. */
void px_chart_stacks(px_out *out, px_stacks *stacks);

#endif
