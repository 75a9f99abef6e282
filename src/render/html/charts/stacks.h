/* Jobs next to each other on one axis of time, each a stack of the same layers. */
#ifndef PX_RENDER_HTML_CHARTS_STACKS_H
#define PX_RENDER_HTML_CHARTS_STACKS_H

#include "render/output.h"

typedef struct px_layer {
    const char *name, *color;
} px_layer;

typedef struct px_stacks {
    const char *caption;
    const char *const *labels; /* one for each bar; a long one is shortened */
    size_t bar_count;
    const px_layer *layers;
    size_t layer_count;
    const double *seconds; /* [bar * layer_count + layer]; NaN is not drawn */
} px_stacks;

/* A bar is as long as the sum of its layers: where some are below 0, the others shrink to make up for it. */
void px_chart_stacks(px_out *out, const px_stacks *stacks);

#endif
