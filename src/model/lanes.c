/* Sorts the kept counts within the memory that collected them, so that the rows are never held twice.
 *
 * A lane is one column in order of arrival. Say that rank 0 has threads 0 and 1 and so begins at row 0, that
 * rank 1 has threads 0 and 2 and begins at row 2, and that two columns, A and B, are kept:
 *
 *     key lane   (1,2) (0,0) (1,0) (0,1)      rank and thread, as the file had them
 *     becomes      3     0     2     1        the rank's first row + how many of its threads are lower
 *
 *                spare lane     lane 0         lane 1
 *     at first   .  .  .  .     a3 a0 a2 a1    b3 b0 b2 b1
 *     after A    a0 a1 a2 a3    .  .  .  .     b3 b0 b2 b1
 *     after B    a0 a1 a2 a3    b0 b1 b2 b3    .  .  .  .
 *
 * Each column is scattered into the lane that the one before has just left. The last lane and the keys are
 * then cut off, and what remains are the columns.
 */
#include "model/lanes.h"

#include "base/memory.h"
#include "base/parallel.h"

enum { SLICE_ROWS = 1 << 17 };

typedef struct sorting {
    const px_builder *builder;
    int lane;
} sorting;

/* Replaces each key by the row's final position. */
static void locate_rows(const px_builder *builder, const px_rank_rows *ranks, px_rows *rows) {
    uint64_t *keys = px_builder_keys(builder);
    const uint64_t *missing = px_builder_lane(builder, builder->kept.count + PX_MISSING_LANE);
    for (size_t r = 0, count = rows->count; r < count; r++) {
        keys[r] = px_row_position(rows, &ranks[keys[r] >> 32], (uint32_t)keys[r]);
        if (rows->missing)
            rows->missing[keys[r]] = (uint32_t)missing[r];
    }
}

/* The scattered side is the lane that was read last, and so is still in the cache. */
static proffx_status sort_slice(void *context, size_t slice, proffx_error *error) {
    (void)error;
    const sorting *work = context;
    const uint64_t *from = px_builder_lane(work->builder, work->lane),
                   *positions = px_builder_keys(work->builder);
    uint64_t *restrict to = px_builder_lane(work->builder, work->lane - 1);
    for (size_t r = slice * SLICE_ROWS, end = PX_MIN(work->builder->row_count, r + SLICE_ROWS); r < end; r++)
        to[positions[r]] = from[r];
    return PROFFX_OK;
}

static void hand_over(px_builder *builder, px_rows *rows) {
    size_t kept = (size_t)builder->kept.count;
    uint64_t *smaller = realloc(builder->lanes, (kept * builder->row_capacity + 1) * sizeof *smaller);
    rows->storage = smaller ? smaller : builder->lanes;
    builder->lanes = NULL;
    for (size_t i = 0; i < kept; i++)
        rows->columns[builder->kept.items[i]] = rows->storage + i * builder->row_capacity;
}

proffx_status px_sort_lanes(px_builder *builder, const px_rank_rows *ranks, unsigned jobs, px_rows *rows,
                            proffx_error *error) {
    locate_rows(builder, ranks, rows);
    px_prefault(px_builder_lane(builder, -1), rows->count * sizeof(uint64_t));
    for (sorting work = {builder, 0}; work.lane < builder->kept.count; work.lane++)
        PX_TRY(px_parallel(jobs, (rows->count + SLICE_ROWS - 1) / SLICE_ROWS, sort_slice, &work, error));
    hand_over(builder, rows);
    return PROFFX_OK;
}
