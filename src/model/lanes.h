#ifndef PX_LANES_H
#define PX_LANES_H

#include "model/builder.h"

/* One region of one rank, and where its rows go. */
typedef struct px_rank_rows {
    px_group group;
    uint32_t first;
    uint32_t placed; /* rows so far, used only with high threads */
} px_rank_rows;

/* The row of a thread. If the rank has high threads, the thread ids of `rows` must be filled. */
static inline size_t px_row_position(const px_rows *rows, const px_rank_rows *rank, uint32_t thread) {
    if (rank->group.has_high_threads) {
        const uint32_t *found =
            bsearch(&thread, rows->thread + rank->first, rank->placed, sizeof thread, px_compare_u32);
        return (size_t)(found - rows->thread);
    }
    uint64_t low = rank->group.low_threads;
    if ((low & (low + 1)) == 0)
        return rank->first + thread;
    return rank->first + (size_t)__builtin_popcountll(low & (((uint64_t)1 << thread) - 1));
}

/* Gives the builder's lanes to `rows`, as sorted columns. Each key is (index into `ranks`, thread), and the
 * thread ids of `rows` are already filled. */
proffx_status px_sort_lanes(px_builder *builder, const px_rank_rows *ranks, unsigned jobs, px_rows *rows,
                            proffx_error *error);

#endif
