#include "query/evaluate/reduce.h"

#include "base/memory.h"
#include "query/evaluate/clocks.h"

#include <math.h>
#include <string.h>

/* The rows of one run that stand behind one row of the answer. */
typedef struct span {
    const px_rows *rows;
    const uint32_t *members;
    size_t count;
} span;

bool px_reducer_init(px_reducer *reducer, const proffx_profile *profile, const px_view *view,
                     const px_grouping *grouping) {
    const px_symbol *cores = px_catalog_find(&profile->catalog, "cores_per_node");
    size_t sites = 0;
    for (size_t i = 0; i < profile->run_count; i++)
        if (view->rows[i])
            sites = PX_MAX(sites, PX_MAX(view->rows[i]->site_count, view->rows[i]->nodes.count));
    *reducer = (px_reducer){.profile = profile,
                            .view = view,
                            .grouping = grouping,
                            .cores_per_node = cores ? cores->value : 0,
                            .sums = px_zeroed(sites, sizeof *reducer->sums),
                            .touched = px_array(sites, sizeof *reducer->touched)};
    return reducer->sums && reducer->touched;
}

void px_reducer_clear(px_reducer *reducer) {
    free(reducer->sums);
    free(reducer->touched);
    *reducer = (px_reducer){0};
}

/* Halves are added apart: neither can overflow, and the loop needs no carry. */
static px_i128 add_up(const uint64_t *counts, size_t count) {
    uint64_t low = 0, high = 0;
    for (size_t i = 0; i < count; i++) {
        low += counts[i] & UINT32_MAX;
        high += counts[i] >> 32;
    }
    return ((px_i128)high << 32) + low;
}

static px_i128 sum(const span *from, int column) {
    const uint64_t *plain = from->rows->columns[column];
    if (plain && from->members[from->count - 1] - from->members[0] == from->count - 1)
        return add_up(plain + from->members[0], from->count);
    px_i128 total = 0;
    for (size_t i = 0; i < from->count; i++)
        total += px_rows_count(from->rows, column, from->members[i]);
    return total;
}

static uint64_t largest(const span *from, int column) {
    uint64_t most = 0;
    for (size_t i = 0; i < from->count; i++) {
        uint64_t count = px_rows_count(from->rows, column, from->members[i]);
        most = PX_MAX(most, count);
    }
    return most;
}

static bool has_whole_ranks(proffx_level level) {
    return level == PROFFX_LEVEL_APPLICATION || level == PROFFX_LEVEL_PROCESS;
}

static bool goes_by_cmg(px_input_spec spec) {
    return spec.reduction == PX_CMG_LARGEST || spec.except_cmg != PX_NONE;
}

/* The column as a folded run holds it for rows of that level, or NULL. */
static const px_packed *folds_of(const px_rows *rows, px_input_spec spec, proffx_level level) {
    if (spec.column == PX_NO_COLUMN || goes_by_cmg(spec) || spec.reduction > PX_LARGEST)
        return NULL;
    return level == PROFFX_LEVEL_THREAD ? rows->folds.counts[PX_FOLD_THREADS][spec.column]
           : has_whole_ranks(level)
               ? rows->folds.counts[spec.reduction == PX_SUM ? PX_FOLD_SUMS : PX_FOLD_LARGESTS][spec.column]
               : NULL;
}

static uint64_t largest_of(const uint64_t *counts, size_t count, uint64_t most) {
    for (size_t i = 0; i < count; i++)
        most = PX_MAX(most, counts[i]);
    return most;
}

static px_i128 reduce_packed(const px_packed *packed, size_t first, size_t end, px_reduction how) {
    uint64_t counts[PX_BLOCK];
    px_i128 result = 0;
    for (size_t count; first < end; first += count) {
        count = PX_MIN(end - first, PX_BLOCK);
        px_unpack_counts(packed, first, count, counts);
        result = how == PX_SUM ? result + add_up(counts, count) : largest_of(counts, count, (uint64_t)result);
    }
    return result;
}

static void copy_packed(const px_packed *packed, size_t first, size_t count, px_register *out) {
    uint64_t counts[PX_BLOCK];
    px_unpack_counts(packed, first, count, counts);
    for (size_t i = 0; i < count; i++)
        out->integers[i] = counts[i];
    memset(out->missing, 0, count);
}

/* Where the values of a block's members lie in a packed column. */
typedef struct locator {
    const uint32_t *members, *start;
    const uint32_t *fold; /* NULL for a column by thread */
} locator;

static size_t value_of(const locator *at, size_t member) {
    return at->fold ? at->fold[at->members[member]] : at->members[member];
}

/* A row's threads lie together, and a folded run lacks no value. `even` says that every row has members. */
static void reduce_folds(const px_packed *packed, locator at, bool even, px_reduction how, size_t count,
                         px_register *out) {
    if (even && value_of(&at, at.start[count] - 1) - value_of(&at, at.start[0]) == count - 1) {
        copy_packed(packed, value_of(&at, at.start[0]), count, out);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        bool absent = at.start[i] == at.start[i + 1];
        out->integers[i] = absent ? 0
                                  : reduce_packed(packed, value_of(&at, at.start[i]),
                                                  value_of(&at, at.start[i + 1] - 1) + 1, how);
        out->missing[i] = absent ? PX_MISSING_NO_ROW : 0;
    }
}

static bool lacks_value(const span *from, int column) {
    uint32_t missing = 0;
    for (size_t i = 0; i < from->count; i++)
        missing |= from->rows->missing[from->members[i]];
    return missing >> column & 1;
}

static bool is_placed(const span *from) {
    for (size_t i = 0; from->rows->site && i < from->count; i++)
        if (from->rows->site[from->members[i]] == PX_NONE)
            return false;
    return from->rows->site != NULL;
}

static px_site_sum *touch(px_reducer *reducer, uint32_t id, size_t *touched) {
    if (!reducer->sums[id].touched)
        reducer->touched[(*touched)++] = id;
    reducer->sums[id].touched = true;
    return &reducer->sums[id];
}

/* A column that is not kept by thread has the largest of each rank, and then no rank spans CMGs. */
static uint64_t seen_by(const px_rows *rows, int column, uint32_t row) {
    return px_rows_have_threads(rows, column)
               ? px_rows_count(rows, column, row)
               : px_packed_at(rows->folds.counts[PX_FOLD_LARGESTS][column], rows->fold[row]);
}

/* Each thread shows its whole CMG's count, but only for the time that it spent in the region. */
static double add_cmgs(px_reducer *reducer, const span *from, px_input_spec spec) {
    const px_rows *rows = from->rows;
    size_t touched = 0;
    px_u128 total = 0;
    for (size_t i = 0; i < from->count; i++) {
        px_site_sum *site = touch(reducer, rows->site[from->members[i]], &touched);
        px_u128 seen = seen_by(rows, spec.column, from->members[i]);
        site->count = spec.reduction == PX_SUM ? site->count + seen : PX_MAX(site->count, seen);
    }
    for (size_t i = 0; i < touched; i++) {
        px_site_sum *site = &reducer->sums[reducer->touched[i]];
        total += rows->sites[reducer->touched[i]].cmg != spec.except_cmg ? site->count : 0;
        *site = (px_site_sum){0};
    }
    return px_to_double((px_i128)total);
}

static void fill_fastest(px_reducer *reducer, px_input_spec spec, size_t count, px_register *out) {
    double *hz = &reducer->fastest[spec.run];
    if (*hz == 0)
        *hz = px_measured_hz(&reducer->profile->catalog.family,
                             &reducer->profile->runs[spec.run].input.header, reducer->view->rows[spec.run]);
    for (size_t i = 0; i < count; i++) {
        out->reals[i] = isnan(*hz) ? 0 : *hz;
        out->missing[i] = isnan(*hz) ? PX_MISSING_NO_CONSTANT : 0;
    }
}

static uint8_t reduce_by_clocks(const px_reducer *reducer, const span *from, px_input_spec spec, size_t row,
                                double *out) {
    const px_grouping *grouping = reducer->grouping;
    px_clocked threads = {&reducer->profile->runs[spec.run].input.header, from->rows, from->members,
                          from->count,
                          grouping->regions[grouping->keys[reducer->first_row + row].region].spawn};
    double value = spec.reduction == PX_COUNTED ? px_counted_seconds(&threads) : px_mean_hz(&threads);
    *out = isnan(value) ? 0 : value;
    return isnan(value) ? PX_MISSING_NO_CONSTANT : 0;
}

static size_t count_places(px_reducer *reducer, const span *from, bool nodes) {
    size_t touched = 0;
    for (size_t i = 0; i < from->count; i++) {
        uint32_t site = from->rows->site[from->members[i]];
        touch(reducer, nodes ? from->rows->sites[site].node : site, &touched);
    }
    for (size_t i = 0; i < touched; i++)
        reducer->sums[reducer->touched[i]].touched = false;
    return touched;
}

/* How many groups of `size` consecutive ranks the rows fall in. */
static size_t count_rank_groups(const span *from, uint32_t size) {
    const uint32_t *process = from->rows->process;
    size_t count = 1;
    for (size_t i = 1; i < from->count; i++) {
        uint32_t before = process[from->members[i - 1]], now = process[from->members[i]];
        count += before != now && before / size != now / size;
    }
    return count;
}

/* Returns px_missing bits. */
static uint8_t count_things(px_reducer *reducer, const span *from, px_reduction what, px_i128 *count) {
    if (what == PX_THREADS) {
        *count = (px_i128)from->count;
    } else if (what == PX_PROCESSES) {
        *count = (px_i128)count_rank_groups(from, 1);
    } else if (is_placed(from)) {
        *count = (px_i128)count_places(reducer, from, what == PX_NODES);
    } else if (what == PX_NODES && reducer->cores_per_node > 0) {
        /* Without placement, ranks are taken to be packed onto nodes by their thread count. */
        size_t ranks_per_node = (size_t)reducer->cores_per_node / from->rows->most_threads;
        *count = (px_i128)count_rank_groups(from, (uint32_t)PX_MAX(ranks_per_node, 1));
    } else {
        return isnan(reducer->cores_per_node) ? PX_MISSING_NO_CONSTANT : PX_MISSING_NO_PLACEMENT;
    }
    return 0;
}

static uint8_t reduce_row(px_reducer *reducer, const span *from, px_input_spec spec, px_register *out,
                          size_t i) {
    if (from->count == 0)
        return PX_MISSING_NO_ROW;
    if (spec.column == PX_NO_COLUMN)
        return count_things(reducer, from, spec.reduction, &out->integers[i]);
    if (from->rows->missing && lacks_value(from, spec.column))
        return PX_MISSING_NO_VALUE;
    if (spec.reduction == PX_MEAN_CLOCK || spec.reduction == PX_COUNTED)
        return reduce_by_clocks(reducer, from, spec, i, &out->reals[i]);
    if (!goes_by_cmg(spec))
        out->integers[i] = spec.reduction == PX_SUM ? sum(from, spec.column) : largest(from, spec.column);
    else if (is_placed(from))
        out->reals[i] = add_cmgs(reducer, from, spec);
    else if (from->count == 1 && spec.except_cmg == PX_NONE)
        out->reals[i] = (double)seen_by(from->rows, spec.column, from->members[0]);
    else
        return PX_MISSING_NO_PLACEMENT;
    return 0;
}

void px_reduction_wants(const proffx_profile *profile, px_input_spec spec, proffx_level level,
                        px_filter *filters) {
    px_filter *filter = &filters[spec.run];
    if (spec.column == PX_NO_COLUMN)
        return;
    uint32_t column = 1u << spec.column;
    if (spec.reduction >= PX_FASTEST)
        filter->columns |= column | 1u << profile->runs[spec.run].input.header.time_column;
    else if (!has_whole_ranks(level) || (spec.reduction == PX_SUM && goes_by_cmg(spec)))
        filter->columns |= column;
    else if (spec.reduction == PX_CMG_LARGEST)
        filter->cmg_largests |= column;
    else if (spec.reduction == PX_SUM)
        filter->sums |= column;
    else
        filter->largests |= column;
}

static void copy_members(const uint64_t *column, const uint32_t *members, size_t count,
                         px_register *restrict out) {
    for (size_t i = 0; i < count; i++)
        out->integers[i] = column[members[i]];
    memset(out->missing, 0, count);
}

void px_reduce(px_reducer *reducer, const px_step *step, size_t count, px_register *out) {
    px_input_spec spec = px_input_spec_of(step);
    const px_rows *rows = reducer->view->rows[spec.run];
    const px_membership *membership =
        &reducer->grouping->memberships[reducer->grouping->shared_with[spec.run]];
    const uint32_t *start = membership->start + reducer->first_row;
    if (spec.reduction == PX_FASTEST) {
        fill_fastest(reducer, spec, count, out);
        return;
    }
    const px_packed *packed = folds_of(rows, spec, reducer->grouping->level);
    if (packed) {
        locator at = {membership->members, start,
                      has_whole_ranks(reducer->grouping->level) ? rows->fold : NULL};
        reduce_folds(packed, at, !reducer->grouping->uneven, spec.reduction, count, out);
        return;
    }
    const uint64_t *plain = spec.reduction <= PX_LARGEST && !goes_by_cmg(spec) && !rows->missing
                                ? rows->columns[spec.column]
                                : NULL;
    /* No row of an answer by thread has several members. */
    if (plain && reducer->grouping->level == PROFFX_LEVEL_THREAD && start[count] - start[0] == count) {
        copy_members(plain, membership->members + start[0], count, out);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        span from = {rows, membership->members + start[i], start[i + 1] - start[i]};
        if (step->real)
            out->reals[i] = 0;
        else
            out->integers[i] = 0;
        out->missing[i] = reduce_row(reducer, &from, spec, out, i);
    }
}
