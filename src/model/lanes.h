#ifndef PX_LANES_H
#define PX_LANES_H

#include "model/builder.h"

/* One region of one rank, and where its rows go. */
typedef struct px_rank_rows {
    px_group group;
    uint32_t first;
    uint32_t placed; /* rows so far, used only with high threads */
} px_rank_rows;

/* Gives the builder's lanes to `rows`, as sorted columns. Each key is (index into `ranks`, thread), and the
 * thread ids of `rows` are already filled. */
proffx_status px_sort_lanes(px_builder *builder, const px_rank_rows *ranks, unsigned jobs, px_rows *rows,
                            proffx_error *error);

#endif
