/* Did my change help? Every row is in seconds, and every ratio is base over new: a speed-up. */
#include "analysis/accounting.h"
#include "analysis/gather.h"
#include "analysis/matching.h"
#include "analysis/statistics.h"
#include "base/memory.h"
#include "base/number.h"
#include "model/printed.h"
#include "query/query.h"

#include <math.h>
#include <string.h>

enum { BASE, NEW, SIDES };

typedef struct comparer {
    px_rulebook rules;
    px_summary sides[SIDES];
    px_matching matching;
    proffx_table *table;
    size_t region;
} comparer;

typedef struct comparison {
    const char *name, *kind, *change;
    double seconds[SIDES];
    double margin; /* of the ratio's logarithm; NaN if unknown */
} comparison;

/* Takes the note. */
static void put_row(const comparer *state, const comparison *row, px_buffer *note) {
    proffx_table *table = state->table;
    double ratio =
        row->seconds[NEW] > 0 && row->seconds[BASE] >= 0 ? row->seconds[BASE] / row->seconds[NEW] : NAN;
    px_add_matched_row(&state->matching, state->region, table);
    px_set_text(table, PX_DIFF.name, row->name);
    px_set_real(table, PX_DIFF.base, row->seconds[BASE]);
    px_set_real(table, PX_DIFF.new, row->seconds[NEW]);
    px_set_real(table, PX_DIFF.ratio, ratio);
    px_set_text(table, PX_DIFF.change, row->change);
    px_set_real(table, PX_DIFF.saved, row->seconds[BASE] - row->seconds[NEW]);
    px_set_real(table, PX_DIFF.ratio_low, ratio * exp(-row->margin));
    px_set_real(table, PX_DIFF.ratio_high, ratio * exp(row->margin));
    px_set_text(table, PX_DIFF.kind, row->kind);
    px_set_buffer(table, PX_DIFF.note, note);
}

/* False unless both sides have the same buckets in full. */
static bool account_both(const comparer *state, const size_t *rows, px_accounting *accountings) {
    const px_summary *sides = state->sides;
    bool fine = sides[BASE].fine.complete && sides[NEW].fine.complete;
    if (strcmp(sides[BASE].format, sides[NEW].format) != 0)
        return false;
    for (int side = BASE; side < SIDES; side++)
        px_account(&sides[side], rows[side], fine ? &sides[side].fine : &sides[side].coarse,
                   &accountings[side]);
    return accountings[BASE].whole && accountings[NEW].whole &&
           accountings[BASE].buckets->count == accountings[NEW].buckets->count;
}

static comparison compare_bucket(const px_accounting *accountings, size_t bucket) {
    comparison row = {accountings->buckets->items[bucket].name, "accounting", NULL, {0}, NAN};
    for (int side = BASE; side < SIDES; side++)
        row.seconds[side] = accountings[side].percent[bucket] / 100 * accountings[side].seconds;
    return row;
}

static void credit(const px_accounting *accountings, double direction, px_buffer *note) {
    comparison best = compare_bucket(accountings, 0);
    for (size_t i = 1; i < accountings->buckets->count; i++) {
        comparison row = compare_bucket(accountings, i);
        if (direction * (row.seconds[BASE] - row.seconds[NEW]) >
            direction * (best.seconds[BASE] - best.seconds[NEW]))
            best = row;
    }
    px_buffer_printf(note, "%smost %s in %s (%s s)", note->length ? "; " : "",
                     direction > 0 ? "gained" : "lost", best.name,
                     px_rounded(fabs(best.seconds[BASE] - best.seconds[NEW]), 3).text);
}

static void judge_times(const comparer *state, const size_t *rows, comparison *row, px_buffer *note) {
    double logs[SIDES][PX_MAX_RUNS];
    size_t counts[SIDES] = {0};
    for (int side = BASE; side < SIDES; side++) {
        for (size_t i = 0, runs = px_job_times(&state->sides[side], rows[side], logs[side]); i < runs; i++)
            if (logs[side][i] > 0)
                logs[side][counts[side]++] = log(logs[side][i]);
    }
    row->margin = px_difference_margin(logs[BASE], counts[BASE], logs[NEW], counts[NEW]);
    double least = log1p(state->sides->limits.same_percent / 100),
           gain = log(row->seconds[BASE] / row->seconds[NEW]);
    row->change = !(fabs(gain) > fmax(least, row->margin)) ? "same" : gain > 0 ? "faster" : "slower";
    if (isnan(row->margin))
        px_buffer_put(note, "the noise is unknown, since each side is a single run");
    else if (counts[BASE] == 1 || counts[NEW] == 1)
        px_buffer_printf(
            note, "the noise of the %s side is unknown, since it is a single run; the other's is assumed",
            counts[BASE] == 1 ? "base" : "new");
}

static void compare_region(const comparer *state) {
    size_t rows[SIDES];
    comparison row = {"elapsed_time", "time", NULL, {0}, NAN};
    px_accounting accountings[SIDES];
    px_buffer note = {0};
    for (int side = BASE; side < SIDES; side++) {
        rows[side] = px_matched_row(&state->matching, state->region, &state->sides[side]);
        row.seconds[side] = px_cell(state->sides[side].job, "elapsed_median", rows[side]);
    }
    if (isnan(row.seconds[BASE]) || isnan(row.seconds[NEW])) {
        row.change = rows[BASE] == PX_ABSENT ? "only_new" : rows[NEW] == PX_ABSENT ? "only_base" : "unknown";
        if (rows[BASE] != PX_ABSENT && rows[NEW] != PX_ABSENT)
            px_buffer_put(&note, "a side gives no time for some of its threads");
        put_row(state, &row, &note);
        return;
    }
    judge_times(state, rows, &row, &note);
    bool accounted = account_both(state, rows, accountings);
    if (accounted && strcmp(row.change, "same") != 0)
        credit(accountings, row.seconds[BASE] > row.seconds[NEW] ? 1 : -1, &note);
    put_row(state, &row, &note);
    for (size_t i = 0; accounted && i < accountings->buckets->count; i++) {
        row = compare_bucket(accountings, i);
        put_row(state, &row, NULL);
    }
}

typedef struct procedure {
    const char *name;
    double seconds[SIDES], samples[SIDES];
} procedure;

static double size_of_change(const procedure *item) {
    return fabs(fmax(item->seconds[BASE], 0) - fmax(item->seconds[NEW], 0));
}

static int compare_changes(const void *a, const void *b) {
    const procedure *x = a, *y = b;
    return size_of_change(x) != size_of_change(y) ? PX_ORDER(size_of_change(y), size_of_change(x))
                                                  : strcmp(x->name, y->name);
}

/* A sample count varies by about its square root. */
static void put_procedure(const comparer *state, const procedure *item, const double *interval) {
    comparison row = {item->name, "procedure", NULL, {item->seconds[BASE], item->seconds[NEW]}, NAN};
    double variance = 0, gain = item->seconds[BASE] - item->seconds[NEW];
    px_buffer note = {0};
    for (int side = BASE; side < SIDES; side++)
        variance += fmax(item->samples[side], 1) * interval[side] * interval[side];
    if (isnan(gain))
        px_buffer_printf(&note, "not among the procedures that the %s side prints",
                         isnan(item->seconds[BASE]) ? "base" : "new");
    row.change = isnan(gain) ? (isnan(item->seconds[BASE]) ? "only_new" : "only_base")
                 : fabs(gain) <= 1.96 * sqrt(variance) ? "same"
                 : gain > 0                            ? "faster"
                                                       : "slower";
    if (item->samples[BASE] > 0 && item->samples[NEW] > 0)
        row.margin = 1.96 * sqrt(1 / item->samples[BASE] + 1 / item->samples[NEW]);
    put_row(state, &row, &note);
}

/* A procedure that a side does not list cost nothing there only if that side itemises all of its cost. */
static bool list_procedures(const comparer *state, px_strings *names, procedure *items, double *interval) {
    double unlisted[SIDES] = {0};
    for (int side = BASE; side < SIDES; side++) {
        const proffx_table *costs = state->sides[side].samples.procedures;
        for (size_t row = 0; row < costs->row_count; row++) {
            const char *name = px_get_text(costs, PX_TOP.name, row);
            double samples = px_get_number(costs, PX_TOP.cost, row),
                   seconds = px_get_number(costs, PX_TOP.seconds, row);
            size_t known = names->count;
            interval[side] = interval[side] > 0 || !(samples > 0) ? interval[side] : seconds / samples;
            if (strcmp(name, PX_NOT_ITEMISED) == 0) {
                unlisted[side] = samples > 0 ? NAN : 0;
                continue;
            }
            uint32_t id = px_strings_add_text(names, name);
            if (id == PX_NONE)
                return false;
            if (id == known)
                items[id] = (procedure){name, {NAN, NAN}, {0, 0}};
            items[id].seconds[side] = fmax(items[id].seconds[side], 0) + seconds;
            items[id].samples[side] += samples;
        }
    }
    for (size_t i = 0; i < names->count; i++)
        for (int side = BASE; side < SIDES; side++)
            items[i].seconds[side] = isnan(items[i].seconds[side]) ? unlisted[side] : items[i].seconds[side];
    return true;
}

static proffx_status compare_procedures(const comparer *state, proffx_error *error) {
    procedure *items = px_zeroed(state->sides[BASE].samples.procedures->row_count +
                                     state->sides[NEW].samples.procedures->row_count,
                                 sizeof *items);
    px_strings names = {0};
    double interval[SIDES] = {0};
    bool sound = items && list_procedures(state, &names, items, interval);
    if (sound)
        px_sort(items, names.count, sizeof *items, compare_changes);
    for (size_t i = 0; sound && i < names.count; i++)
        put_procedure(state, &items[i], interval);
    px_strings_clear(&names);
    free(items);
    return sound ? PROFFX_OK : px_no_memory(error);
}

static proffx_status gather_side(comparer *state, int side, const proffx_profile *profile,
                                 proffx_error *error) {
    px_summary *summary = &state->sides[side];
    PX_TRY(px_summary_gather(summary, profile,
                             &(px_summary_request){.rules = &state->rules, .procedures = true}, error));
    px_pass_on_warnings(summary, side == BASE ? "base: " : "new: ", state->table);
    px_table_set_text_attribute(state->table, side == BASE ? "base" : "new", summary->name);
    return PROFFX_OK;
}

static void warn_of_unlike_jobs(const comparer *state) {
    const px_summary *base = &state->sides[BASE], *changed = &state->sides[NEW];
    size_t threads[SIDES] = {base->most_threads, changed->most_threads};
    if (base->process_count != changed->process_count || threads[BASE] != threads[NEW])
        px_table_warn(state->table,
                      "the jobs differ in size: %s processes x %zu threads against %s x %zu; 'proffx scale' "
                      "compares sizes",
                      px_fixed(base->process_count, 0).text, threads[BASE],
                      px_fixed(changed->process_count, 0).text, threads[NEW]);
    if (strcmp(base->format, changed->format) != 0)
        px_table_warn(state->table, "the base is %s and the new one %s, so only times are compared",
                      base->format, changed->format);
}

static proffx_status compare(comparer *state, const proffx_profile *base, const proffx_profile *changed,
                             const proffx_query *query, proffx_error *error) {
    PX_TRY(px_rulebook_load(&state->rules, error));
    PX_TRY(gather_side(state, BASE, base, error));
    PX_TRY(gather_side(state, NEW, changed, error));
    PX_TRY(px_match_regions(&state->matching, state->sides, SIDES, &query->regions, error));
    warn_of_unlike_jobs(state);
    px_table_declare(state->table, &PX_DIFF.schema, px_matched_variant(&state->matching));
    for (state->region = 0; state->region < state->matching.count; state->region++) {
        compare_region(state);
        if (state->sides[BASE].samples.procedures && state->sides[NEW].samples.procedures)
            PX_TRY(compare_procedures(state, error));
    }
    return PROFFX_OK;
}

proffx_status proffx_diff(const proffx_profile *base, const proffx_profile *changed,
                          const proffx_query *query, proffx_table **table, proffx_error *error) {
    comparer state = {.table = px_table_new(PX_DIFF.schema.kind)};
    proffx_status status = compare(&state, base, changed, px_query_or_default(query), error);
    for (int side = BASE; side < SIDES; side++)
        px_summary_clear(&state.sides[side]);
    free(state.matching.regions);
    px_rulebook_clear(&state.rules);
    return px_table_finish(state.table, status, table, error);
}
