#include "diagnosis/findings/values.h"

#include "base/memory.h"
#include "base/number.h"
#include "diagnosis/rules.h"

#include <math.h>

static double excess(double share) {
    return PX_MAX(-share, share - 100);
}

/* True if it made a finding. */
static bool check_share(const px_checker *state, const proffx_table *table, px_span span,
                        const px_metric *metric, double noise) {
    const double *values = px_reals(table, metric->name);
    size_t count = 0, worst = 0;
    for (size_t row = span.first; values && row < span.end; row++)
        if (excess(values[row]) > noise && (count++ == 0 || excess(values[row]) > excess(values[worst])))
            worst = row;
    if (count == 0)
        return false;
    bool loose = metric->traits.loose, by_thread = table != state->summary->ranks;
    uint32_t process = (uint32_t)px_cell(table, "process", worst);
    px_buffer text = {0};
    px_buffer_printf(&text, "%s is %s %% in process %u", metric->name, px_fixed(values[worst], 1).text,
                     process);
    if (by_thread)
        px_buffer_printf(&text, " thread %s", px_fixed(px_cell(table, "thread", worst), 0).text);
    if (count > 1)
        px_buffer_printf(&text, ", and out of range in %zu more", count - 1);
    px_buffer_put(&text, loose ? "; the errata correction cannot be split between kinds of prefetch"
                               : "; its runs did not behave alike, or a count is wrong");
    px_add_finding(state, loose ? "info" : "warning", "share_out_of_range", count == 1 ? process : PX_NONE,
                   PX_NONE);
    px_set_buffer(state->table, PX_FINDINGS.detail, &text);
    return true;
}

static void check_shares(const px_checker *state) {
    const px_summary *summary = state->summary;
    const proffx_table *threads = summary->few_thread_rows ? summary->thread_shares : NULL;
    px_region region = px_region_at(summary->job, state->region);
    px_span thread_span = px_find_region(threads, &region);
    double noise = summary->limits.share_noise, thread_noise = summary->limits.thread_share_noise;
    for (size_t i = 0; i < summary->shares.count; i++)
        if (!check_share(state, summary->ranks, state->ranks, &summary->shares.items[i], noise))
            check_share(state, threads, thread_span, &summary->shares.items[i], thread_noise);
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
    if (!state->summary->unlike)
        check_shares(state);
    check_gaps(state);
    check_length(state);
    if (!state->summary->unlike)
        apply_rules(state, rules);
}
