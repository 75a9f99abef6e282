#include "diagnosis/findings/values.h"

#include "base/memory.h"
#include "base/number.h"
#include "diagnosis/rules.h"

#include <math.h>

static double excess(double share) {
    return PX_MAX(-share, share - 100);
}

/* Where one share is furthest out of its range, and in how many rows it is. */
typedef struct stray {
    const px_metric *metric;
    const proffx_table *table;
    size_t row, count;
    double value;
} stray;

static stray find_stray(const proffx_table *table, px_span span, const px_metric *metric, double noise) {
    const double *values = px_reals(table, metric->name);
    stray found = {metric, table, 0, 0, 0};
    for (size_t row = span.first; values && row < span.end; row++)
        if (excess(values[row]) > noise && (found.count++ == 0 || excess(values[row]) > excess(found.value)))
            found.row = row, found.value = values[row];
    return found;
}

static stray find_stray_share(const px_checker *state, const px_metric *metric) {
    const px_summary *summary = state->summary;
    const proffx_table *threads = summary->few_thread_rows ? summary->thread_shares : NULL;
    px_region region = px_region_at(summary->job, state->region);
    stray found = find_stray(summary->ranks, state->ranks, metric, summary->limits.share_noise);
    return found.count ? found
                       : find_stray(threads, px_find_region(threads, &region), metric,
                                    summary->limits.thread_share_noise);
}

static void say_stray(const px_checker *state, stray found, px_buffer *text) {
    px_buffer_printf(text, "%s%s is %s %% in process %s", text->length ? "; " : "", found.metric->name,
                     px_fixed(found.value, 1).text,
                     px_fixed(px_cell(found.table, "process", found.row), 0).text);
    if (found.table != state->summary->ranks)
        px_buffer_printf(text, " thread %s", px_fixed(px_cell(found.table, "thread", found.row), 0).text);
    if (found.count > 1)
        px_buffer_printf(text, ", and out of range in %zu more", found.count - 1);
}

/* One finding for all that are `loose`, or for all that are not. */
static void check_shares(const px_checker *state, bool loose) {
    const px_metrics *shares = &state->summary->shares;
    uint32_t process = PX_NONE;
    px_buffer text = {0};
    for (const px_metric *metric = shares->items; metric < shares->items + shares->count; metric++) {
        stray found = metric->traits.loose == loose ? find_stray_share(state, metric) : (stray){0};
        if (!found.count)
            continue;
        uint32_t own = found.count == 1 ? (uint32_t)px_cell(found.table, "process", found.row) : PX_NONE;
        process = !text.length || own == process ? own : PX_NONE;
        say_stray(state, found, &text);
    }
    if (!text.length && !text.failed)
        return;
    px_buffer_put(&text, loose ? "; the errata correction cannot be split between kinds of prefetch"
                               : "; its runs did not behave alike, or a count is wrong");
    px_add_finding(state, loose ? "info" : px_severity_of_noise(state), "share_out_of_range", process,
                   PX_NONE);
    px_set_buffer(state->table, PX_FINDINGS.detail, &text);
}

static void check_length(const px_checker *state) {
    const px_summary *summary = state->summary;
    double limit = summary->limits.shortest_call_seconds, time = 0, calls = 0;
    size_t column = proffx_table_find_column(summary->ranks, "calls");
    for (size_t row = state->ranks.first; row < state->ranks.end; row++) {
        double count = proffx_table_number(summary->ranks, column, row);
        time += count > 0 ? summary->rank_median[row] : 0;
        calls += count > 0 ? count : 0;
    }
    if (!(time < limit * calls))
        return;
    px_add_finding(state, "warning", "short_region", PX_NONE, PX_NONE);
    px_set_format(state->table, PX_FINDINGS.detail,
                  "a call takes %s microseconds; under %s the measurement itself distorts the figures. "
                  "Mark a longer stretch",
                  px_rounded(1e6 * time / calls, 3).text, px_rounded(1e6 * limit, 3).text);
}

static void check_gaps(const px_checker *state) {
    for (size_t i = 0; i < state->summary->gap_count; i++) {
        const px_gap *gap = &state->summary->gaps[i];
        if (gap->region != state->region)
            continue;
        px_add_finding(state, "warning", "missing_values", gap->lacking == 1 ? gap->process : PX_NONE,
                       gap->run);
        px_set_format(state->table, PX_FINDINGS.detail,
                      "%u of %u threads lack a value, such as thread %u of process %u; figures that "
                      "include them are missing",
                      gap->lacking, gap->threads, gap->thread, gap->process);
    }
}

static void apply_rules(const px_checker *state, const px_rule_list *rules) {
    px_facts facts = {.table = state->summary->job, .row = state->region};
    /* The double-precision peak is the yardstick only where the precision is not known. */
    if (!isnan(px_fact(&facts, "precision_peak_ratio")))
        px_facts_set(&facts, "peak_ratio", NAN);
    for (const px_rule *rule = rules->items; rule < rules->items + rules->count; rule++) {
        if (!px_rule_holds(rule, &facts))
            continue;
        px_buffer text = {0};
        px_rule_text(rule, &facts, &text);
        px_add_finding(state, rule->severity, rule->name, PX_NONE, PX_NONE);
        px_set_buffer(state->table, PX_FINDINGS.detail, &text);
    }
}

void px_check_values(const px_checker *state, const px_rule_list *rules) {
    /* Of unlike runs, odd shares and figures say nothing new. */
    for (int loose = 0; !state->summary->unlike && loose <= 1; loose++)
        check_shares(state, loose);
    check_gaps(state);
    check_length(state);
    if (!state->summary->unlike)
        apply_rules(state, rules);
}
