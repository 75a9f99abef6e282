#include "answers/diff/procedures.h"

#include "base/frames.h"
#include "base/memory.h"
#include "base/number.h"
#include "model/printed.h"
#include "query/ask/query.h"
#include "table/parts_diff.h"

#include <math.h>
#include <string.h>

enum { MOST_MOVED = 15 };

static const char *const kinds[] = {
    [PROFFX_BY_PROCEDURE] = "procedure", [PROFFX_BY_LOOP] = "loop", [PROFFX_BY_LINE] = "line"};

/* A procedure, or a loop or line of one. */
typedef struct place {
    const char *name;
    double seconds[PX_SIDES], samples[PX_SIDES]; /* the first in the places' `unit`, if they have one */
    bool listed[PX_SIDES], outlined;
} place;

typedef struct places {
    px_strings names;
    place *items;     /* one for each name */
    const char *unit; /* of counts that stand in for seconds, or NULL */
    double interval[PX_SIDES];
    bool partial[PX_SIDES]; /* some of the side's cost is not itemised */
} places;

/* A loop goes by its first line, which an edit of its body leaves alone. */
static uint32_t add_name(places *all, const proffx_table *costs, size_t row, proffx_by by) {
    double line = px_get_number(costs, by == PROFFX_BY_LOOP ? PX_TOP.start_line : PX_TOP.line, row);
    px_buffer name = {0};
    px_buffer_put(&name, px_get_text(costs, PX_TOP.name, row));
    if (*px_get_text(costs, PX_TOP.file, row))
        px_buffer_printf(&name, " %s", px_get_text(costs, PX_TOP.file, row));
    if (!isnan(line))
        px_buffer_printf(&name, ":%lld", (long long)line);
    uint32_t id = name.failed ? PX_NONE : px_strings_add_text(&all->names, px_buffer_text(&name));
    px_buffer_clear(&name);
    return id;
}

static bool add_cost(places *all, const px_sample_summary *from, size_t row, size_t side, proffx_by by) {
    const proffx_table *costs = from->procedures;
    const char *name = px_get_text(costs, PX_TOP.name, row);
    double cost = px_get_number(costs, PX_TOP.cost, row), samples = cost * from->cost_samples,
           seconds = !all->unit                 ? px_get_number(costs, PX_TOP.seconds, row)
                     : isnan(from->cost_events) ? cost
                                                : cost * from->cost_events;
    if (!(all->interval[side] > 0) && samples > 0)
        all->interval[side] = seconds / samples;
    if (strcmp(name, PX_NOT_ITEMISED) == 0) {
        all->partial[side] = samples > 0 && from->sampler == PX_BY_FIPP;
        return true;
    }
    uint32_t id = add_name(all, costs, row, by);
    if (id == PX_NONE)
        return false;
    place *item = &all->items[id];
    item->outlined = px_procedure_length(name) < strlen(name);
    item->listed[side] = true;
    item->seconds[side] += seconds;
    item->samples[side] += samples;
    return true;
}

/* A place that a side does not list cost nothing there only if that side itemises all of its cost. */
static bool list_places(const px_diff *diff, places *all) {
    for (size_t side = PX_BASE; side < PX_SIDES; side++)
        for (size_t row = 0; row < diff->sides[side].samples.procedures->row_count; row++)
            if (!add_cost(all, &diff->sides[side].samples, row, side, diff->query->by))
                return false;
    for (size_t i = 0; i < all->names.count; i++) {
        all->items[i].name = all->names.items[i].text;
        for (size_t side = PX_BASE; side < PX_SIDES; side++)
            if (!all->items[i].listed[side] && all->partial[side])
                all->items[i].seconds[side] = NAN;
    }
    return true;
}

static double size_of_change(const place *item) {
    return fabs(fmax(item->seconds[PX_BASE], 0) - fmax(item->seconds[PX_NEW], 0));
}

static int compare_changes(const void *a, const void *b) {
    const place *x = a, *y = b;
    return size_of_change(x) != size_of_change(y) ? PX_ORDER(size_of_change(y), size_of_change(x))
                                                  : strcmp(x->name, y->name);
}

/* A sample count varies by about its square root. */
static px_change judge(const place *item, const double *interval) {
    double variance = 0, gain = item->seconds[PX_BASE] - item->seconds[PX_NEW];
    if (isnan(gain))
        return !item->listed[PX_BASE]  ? PX_ONLY_NEW
               : !item->listed[PX_NEW] ? PX_ONLY_BASE
                                       : PX_UNKNOWN_CHANGE;
    for (size_t side = PX_BASE; side < PX_SIDES; side++)
        variance += fmax(item->samples[side], 1) * interval[side] * interval[side];
    return fabs(gain) <= 1.96 * sqrt(variance) ? PX_SAME : gain > 0 ? PX_FASTER : PX_SLOWER;
}

/* A row's columns are in seconds, so counts go into its note. */
static void put_counts(const px_diff *diff, size_t region, px_diff_row row, const char *unit) {
    double base = row.seconds[PX_BASE], changed = row.seconds[PX_NEW], ratio = base / changed;
    px_buffer note = {0};
    px_buffer_printf(&note, "from %s to %s %s", px_fixed(base, 0).text, px_fixed(changed, 0).text, unit);
    row.seconds[PX_BASE] = row.seconds[PX_NEW] = NAN;
    px_put_diff_row(diff, region, &row, &note);
    px_set_real(diff->table, PX_DIFF.ratio, ratio);
    px_set_real(diff->table, PX_DIFF.ratio_low, ratio * exp(-row.margin));
    px_set_real(diff->table, PX_DIFF.ratio_high, ratio * exp(row.margin));
}

static void put_moved(const px_diff *diff, size_t region, const places *all, proffx_table *moved) {
    for (size_t i = 0, shown = 0; i < all->names.count && shown < MOST_MOVED; i++) {
        if (judge(&all->items[i], all->interval) == PX_SAME)
            continue;
        shown++;
        px_add_matched_row(&diff->matching, region, moved);
        px_set_text(moved, PX_MOVED.name, all->items[i].name);
        px_set_real(moved, PX_MOVED.base, all->items[i].seconds[PX_BASE]);
        px_set_real(moved, PX_MOVED.new, all->items[i].seconds[PX_NEW]);
        px_set_text(moved, PX_MOVED.unit, all->unit);
    }
}

static void put_place(const px_diff *diff, size_t region, const place *item, const places *all) {
    px_diff_row row = {item->name,
                       kinds[diff->query->by],
                       judge(item, all->interval),
                       {item->seconds[PX_BASE], item->seconds[PX_NEW]},
                       NAN};
    px_buffer note = {0};
    if (row.change == PX_SAME && size_of_change(item) > 0 &&
        (px_has_few_samples(&diff->sides[PX_BASE]) || px_has_few_samples(&diff->sides[PX_NEW]))) {
        row.change = PX_UNKNOWN_CHANGE;
        px_buffer_put(&note, "too few samples to tell");
    }
    if (row.change == PX_ONLY_BASE || row.change == PX_ONLY_NEW)
        px_buffer_printf(&note, "not among the %ss that the %s side prints", row.kind,
                         row.change == PX_ONLY_NEW ? "base" : "new");
    if (px_is_summed(diff))
        px_add_clause(&note, "seconds added over all threads, not elapsed");
    if (item->samples[PX_BASE] > 0 && item->samples[PX_NEW] > 0)
        row.margin = 1.96 * sqrt(1 / item->samples[PX_BASE] + 1 / item->samples[PX_NEW]);
    if (all->unit)
        put_counts(diff, region, row, all->unit);
    else
        px_put_diff_row(diff, region, &row, &note);
    px_buffer_clear(&note);
}

static void warn_of_unsteady_names(const px_diff *diff, const places *all) {
    bool outlined = false, unpaired = false;
    for (const place *item = all->items; item < all->items + all->names.count; item++) {
        outlined |= item->outlined;
        unpaired |= item->listed[PX_BASE] != item->listed[PX_NEW];
    }
    if (outlined)
        px_table_warn(diff->table, PX_W_outlined_renumbered,
                      "outlined regions are renumbered between builds, so one name may be "
                      "different code on the two sides; --fold counts them as their procedure");
    if (unpaired && diff->query->by != PROFFX_BY_PROCEDURE)
        px_table_warn(diff->table, PX_W_paired_by_line,
                      "%ss are paired by procedure and line number, so one that an edit has "
                      "moved appears twice",
                      kinds[diff->query->by]);
}

/* False, with a warning, if the two sides' costs have no unit in common. */
static bool find_unit(const px_diff *diff, const char **unit) {
    const px_sample_summary *base = &diff->sides[PX_BASE].samples, *changed = &diff->sides[PX_NEW].samples;
    bool counted = isnan(base->cost_events);
    if (px_has_sampled_seconds(diff)) {
        if (*base->event && *changed->event && strcmp(base->event, changed->event) != 0)
            px_table_warn(diff->table, PX_W_unlike_kinds,
                          "the base sampled %.80s and the new one %.80s, which need not cover the same time",
                          base->event, changed->event);
        return true;
    }
    if (base->sampler != changed->sampler || strcmp(base->event, changed->event) != 0 ||
        counted != isnan(changed->cost_events)) {
        px_table_warn(diff->table, PX_W_unlike_kinds,
                      "the samples of the two sides are not in one unit, so no %ss are compared; sample both "
                      "alike, or compare their shares in 'proffx top'",
                      kinds[diff->query->by]);
        return false;
    }
    *unit = counted ? "samples" : *base->event ? base->event : "events";
    if (counted)
        px_table_warn(
            diff->table, PX_W_weights_assumed,
            "the files do not say how much a count stands for; they are taken to be samples, at the "
            "same rate on both sides");
    return true;
}

proffx_status px_compare_procedures(const px_diff *diff, size_t region, proffx_table *moved,
                                    proffx_error *error) {
    const proffx_table *base = diff->sides[PX_BASE].samples.procedures,
                       *changed = diff->sides[PX_NEW].samples.procedures;
    const char *unit = NULL;
    if (!base || !changed || !find_unit(diff, &unit))
        return PROFFX_OK;
    places all = {.items = px_zeroed(base->row_count + changed->row_count, sizeof *all.items), .unit = unit};
    bool sound = all.items && list_places(diff, &all);
    if (sound) {
        warn_of_unsteady_names(diff, &all);
        px_sort(all.items, all.names.count, sizeof *all.items, compare_changes);
    }
    for (size_t i = 0; sound && i < all.names.count; i++)
        put_place(diff, region, &all.items[i], &all);
    if (sound && all.unit)
        put_moved(diff, region, &all, moved);
    px_strings_clear(&all.names);
    free(all.items);
    return sound ? PROFFX_OK : px_no_memory(error);
}
