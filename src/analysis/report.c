/* Why is it slow? A row per region, with the evidence and the advice as parts. */
#include "analysis/charts.h"
#include "analysis/check.h"
#include "analysis/rules.h"
#include "analysis/shown.h"
#include "analysis/statistics.h"
#include "base/memory.h"

#include <math.h>
#include <string.h>

enum { MOST_ADVICE = 3, MOST_CHARTED_REGIONS = 12, HOT_SPOTS = 10 };
#define FLAME_THRESHOLD 0.1

typedef struct reporter {
    px_rulebook rules;
    px_evidence evidence;
    px_threads threads;
    px_charts charts;
    bool full;
    proffx_table *report, *accounting, *run_times, *outliers, *advice, *metrics, *findings, *top, *calls,
        *rank_samples;
    double work_balance;
} reporter;

typedef struct ranked_region {
    double time;
    size_t row;
} ranked_region;

static const char *figure_unit(const reporter *state, const char *name) {
    const px_symbol *symbol = px_catalog_find(&state->evidence.profile->catalog, name);
    return symbol ? symbol->unit : NULL;
}

static proffx_table *new_part(const reporter *state, const char *kind, const char *const *texts) {
    proffx_table *table = px_table_new(kind);
    px_add_region_keys(table, state->evidence.job);
    for (; *texts; texts++)
        px_table_add_column(table, *texts, PROFFX_TYPE_STRING, NULL);
    return table;
}

static void add_columns(reporter *state) {
    proffx_table *report = state->report;
    px_add_region_keys(report, state->evidence.job);
    px_table_add_column(report, "bound", PROFFX_TYPE_STRING, NULL);
    px_table_add_column(report, "largest_bucket", PROFFX_TYPE_STRING, NULL);
    px_table_add_column(report, "elapsed_median", PROFFX_TYPE_F64, "s");
    px_table_add_column(report, "elapsed_min", PROFFX_TYPE_F64, "s");
    px_table_add_column(report, "elapsed_max", PROFFX_TYPE_F64, "s");
    px_table_add_column(report, "runs", PROFFX_TYPE_U64, NULL);
    px_table_add_column(report, "rank_balance", PROFFX_TYPE_F64, "%");
    px_table_add_column(report, "thread_balance", PROFFX_TYPE_F64, "%");
    px_table_add_column(report, "work_balance", PROFFX_TYPE_F64, "%");
    for (size_t i = 0; i < state->rules.figures.count; i++)
        px_table_add_column(report, state->rules.figures.items[i].text, PROFFX_TYPE_F64,
                            figure_unit(state, state->rules.figures.items[i].text));
    px_table_add_column(report, "note", PROFFX_TYPE_STRING, NULL);

    state->accounting = new_part(state, "accounting", (const char *[]){"name", "group", "description", NULL});
    px_table_add_column(state->accounting, "percent", PROFFX_TYPE_F64, "%");
    px_table_add_column(state->accounting, "seconds", PROFFX_TYPE_F64, "s");
    state->run_times = new_part(state, "run_times", (const char *[]){NULL});
    px_table_add_column(state->run_times, "run", PROFFX_TYPE_U64, NULL);
    px_table_add_column(state->run_times, "elapsed_time", PROFFX_TYPE_F64, "s");
    px_table_add_column(state->run_times, "disturbed_processes", PROFFX_TYPE_U64, NULL);
    state->advice = new_part(state, "advice", (const char *[]){"rule", "text", NULL});
    state->metrics = new_part(state, "metrics", (const char *[]){"group", "name", "unit", NULL});
    px_table_add_column(state->metrics, "value", PROFFX_TYPE_F64, NULL);
    state->outliers = px_table_new("outliers");
    px_add_outlier_columns(&state->evidence, state->outliers);
    state->findings = px_table_new("findings");
}

static void explain_unknown(const px_evidence *evidence, const px_accounting *accounting, px_buffer *note) {
    if (evidence->lacking_runs) {
        px_buffer_put(note, "The verdict needs ");
        px_name_run_files(evidence->profile, evidence->lacking_runs, note);
        px_buffer_put(note, ".");
        if (accounting->whole)
            px_buffer_printf(note, " In the coarse accounting, %s is largest.",
                             px_group_names[accounting->largest_group]);
    } else if (!evidence->fine.complete) {
        px_buffer_put(note, "This kind of profile has no cycle accounting, so there is no verdict.");
    } else if (!accounting->whole) {
        px_buffer_put(note,
                      "Some runs lack this region, a value or any cycles in it, so there is no verdict.");
    }
}

static void put_note(const reporter *state, size_t row, const px_accounting *accounting) {
    const px_evidence *evidence = &state->evidence;
    px_span ranks = px_ranks_of(evidence, row);
    px_buffer note = {0};
    explain_unknown(evidence, accounting, &note);
    if (px_steady_figures(evidence, row) != evidence->job)
        px_buffer_printf(&note, "%sRuns were disturbed, so rates use the median time.",
                         note.length ? " " : "");
    if (!px_runs_alike(evidence, row))
        px_buffer_printf(&note,
                         "%sThe runs did different work, so figures that combine runs are not reliable.",
                         note.length ? " " : "");
    if (accounting->basis == PX_FROM_CLEAN_RANKS)
        px_buffer_printf(&note, " Cycles are those of the %zu undisturbed ranks of %zu.",
                         accounting->clean_ranks, ranks.end - ranks.first);
    if (accounting->basis >= PX_REPAIRED) {
        px_buffer_put(&note, accounting->basis == PX_REPAIRED
                                 ? " Cycles are estimated without the extra time of run "
                                 : " The verdict hangs on what the disturbance was; repeat run ");
        px_name_run_numbers(accounting->disturbed_runs, &note);
        px_buffer_put(&note, ".");
    }
    px_table_put_unless_empty(state->report, &note);
}

static void put_summary(const reporter *state, size_t row, const px_accounting *accounting,
                        const px_balance *balance) {
    const px_evidence *evidence = &state->evidence;
    const proffx_table *figures = px_steady_figures(evidence, row);
    double times[PX_MAX_RUNS];
    size_t runs = px_job_times(evidence, row, times);
    px_sort_reals(times, runs);
    px_put_region_keys(state->report, evidence->job, row);
    px_table_put_text(state->report, px_bound(evidence, accounting));
    px_table_put_text(state->report,
                      accounting->whole ? accounting->buckets->items[accounting->largest_bucket].name : NULL);
    px_table_put_f64(state->report, px_cell(evidence->job, "elapsed_median", row));
    px_table_put_f64(state->report, runs ? times[0] : NAN);
    px_table_put_f64(state->report, runs ? times[runs - 1] : NAN);
    px_table_put_u64(state->report, runs);
    px_table_put_f64(state->report, balance->ranks);
    px_table_put_f64(state->report, balance->threads);
    px_table_put_f64(state->report, state->work_balance);
    for (size_t i = 0; i < state->rules.figures.count; i++)
        px_table_put_f64(state->report, px_cell(figures, state->rules.figures.items[i].text, row));
    put_note(state, row, accounting);
}

static void put_accounting(const reporter *state, size_t row, const px_accounting *accounting) {
    for (size_t i = 0; i < accounting->buckets->count; i++) {
        const px_bucket *bucket = &accounting->buckets->items[i];
        px_put_region_keys(state->accounting, state->evidence.job, row);
        px_table_put_text(state->accounting, bucket->name);
        px_table_put_text(state->accounting, px_group_names[bucket->group]);
        px_table_put_text(state->accounting, bucket->description);
        px_table_put_f64(state->accounting, accounting->percent[i]);
        px_table_put_f64(state->accounting, accounting->percent[i] / 100 * accounting->seconds);
    }
}

static void put_run_times(const reporter *state, size_t row) {
    const px_evidence *evidence = &state->evidence;
    px_span ranks = px_ranks_of(evidence, row);
    for (size_t run = 0; evidence->profile->run_count > 1 && run < evidence->profile->run_count; run++) {
        uint64_t disturbed = 0;
        for (size_t rank = ranks.first; rank < ranks.end; rank++)
            disturbed += px_is_disturbed(evidence, rank, run);
        px_put_region_keys(state->run_times, evidence->job, row);
        px_table_put_u64(state->run_times, evidence->profile->runs[run].number);
        px_table_put_f64(state->run_times,
                         proffx_table_number(evidence->job,
                                             px_run_column_of(evidence, evidence->job, "elapsed_time", run),
                                             row));
        px_table_put_u64(state->run_times, disturbed);
    }
}

static bool is_listed_metric(const px_symbol *symbol) {
    return symbol->kind == PX_METRIC && !symbol->traits.hidden;
}

static void put_metrics(const reporter *state, size_t row) {
    const px_catalog *catalog = &state->evidence.profile->catalog;
    const proffx_table *figures = px_steady_figures(&state->evidence, row);
    for (const px_symbol *symbol = catalog->symbols; symbol < catalog->symbols + catalog->count; symbol++) {
        size_t column =
            is_listed_metric(symbol) ? proffx_table_find_column(figures, symbol->name) : PROFFX_NO_COLUMN;
        if (column == PROFFX_NO_COLUMN)
            continue;
        px_put_region_keys(state->metrics, figures, row);
        px_table_put_text(state->metrics, symbol->group);
        px_table_put_text(state->metrics, symbol->name);
        px_table_put_text(state->metrics, symbol->unit);
        px_table_put_f64(state->metrics, proffx_table_number(figures, column, row));
    }
}

/* Advice sees the accounting that the report shows, and no other bucket. */
static void set_accounting_facts(const px_evidence *evidence, const px_accounting *accounting,
                                 px_facts *facts) {
    static const char *const groups[PX_GROUP_COUNT] = {"group_memory",    "group_load",     "group_cache",
                                                       "group_execution", "group_frontend", "group_barrier",
                                                       "group_commit",    "group_other"};
    const px_buckets *unused = accounting->buckets == &evidence->fine ? &evidence->coarse : &evidence->fine;
    bool trusted = accounting->basis != PX_IN_DOUBT;
    for (size_t i = 0; i < unused->count; i++)
        px_facts_set(facts, unused->items[i].name, NAN);
    for (size_t i = 0; i < accounting->buckets->count; i++)
        px_facts_set(facts, accounting->buckets->items[i].name, trusted ? accounting->percent[i] : NAN);
    for (size_t group = 0; accounting->whole && trusted && group < PX_GROUP_COUNT; group++)
        px_facts_set(facts, groups[group], accounting->groups[group]);
    px_facts_set(facts, "accounted", accounting->whole);
    px_facts_set(facts, "load_memory", px_fact(facts, "group_memory") - px_fact(facts, "wait_store"));
    px_facts_set(facts, "core_time", px_fact(facts, "group_execution") + px_fact(facts, "group_commit"));
}

static double sampled_percent(const proffx_table *top, const char *attribute) {
    double part = 0, whole = 0;
    for (size_t row = 0; row < proffx_table_row_count(top); row++) {
        part += px_cell(top, attribute, row);
        whole += px_cell(top, "cost", row);
    }
    return whole > 0 ? 100 * part / whole : NAN;
}

static double weight_of(const px_rule *rule, const px_facts *facts) {
    return rule->weight_figure ? fmax(px_fact(facts, rule->weight_figure), 0) : rule->weight;
}

/* Within a topic the first rule that holds speaks. Topics are ranked by the share of time at stake. */
static void put_advice(const reporter *state, size_t row, const px_facts *facts) {
    const px_rule *chosen[PX_MOST_FACTS];
    size_t count = 0;
    const px_rule_list *rules = &state->rules.advice;
    for (const px_rule *rule = rules->items; rule < rules->items + rules->count; rule++) {
        size_t at = 0;
        while (at < count && strcmp(chosen[at]->topic, rule->topic) != 0)
            at++;
        if (at < count || count == PX_MOST_FACTS || !px_rule_holds(rule, facts))
            continue;
        for (count++; at > 0 && weight_of(chosen[at - 1], facts) < weight_of(rule, facts); at--)
            chosen[at] = chosen[at - 1];
        chosen[at] = rule;
    }
    for (size_t i = 0; i < PX_MIN(count, MOST_ADVICE); i++) {
        px_buffer text = {0};
        px_rule_text(chosen[i], facts, &text);
        px_put_region_keys(state->advice, state->evidence.job, row);
        px_table_put_text(state->advice, chosen[i]->name);
        px_table_put_buffer(state->advice, &text);
    }
}

static proffx_status add_region(reporter *state, size_t row, bool charted, proffx_error *error) {
    const px_evidence *evidence = &state->evidence;
    px_facts facts = {.table = px_steady_figures(evidence, row), .row = row};
    px_accounting accounting;
    px_balance balance = {NAN, NAN, NAN};
    px_account(evidence, row, px_best_buckets(evidence), &accounting);
    PX_TRY(px_weigh_balance(evidence, &state->threads, row, &balance, state->outliers, error));
    put_summary(state, row, &accounting, &balance);
    put_accounting(state, row, &accounting);
    put_run_times(state, row);
    if (state->full)
        put_metrics(state, row);
    set_accounting_facts(evidence, &accounting, &facts);
    px_facts_set(&facts, "rank_balance", balance.ranks);
    px_facts_set(&facts, "rank_loss", 100 - balance.ranks);
    px_facts_set(&facts, "slowest_excess", balance.slowest_excess);
    px_facts_set(&facts, "thread_balance", balance.threads);
    px_facts_set(&facts, "thread_loss", 100 - balance.threads);
    px_facts_set(&facts, "work_balance", state->work_balance);
    px_facts_set(&facts, "work_loss", 100 - state->work_balance);
    px_facts_set(&facts, "top_percent", px_cell(state->top, "percent", 0));
    px_facts_set(&facts, "mpi_percent", sampled_percent(state->top, "mpi"));
    px_facts_set(&facts, "barrier_percent", sampled_percent(state->top, "barrier"));
    put_advice(state, row, &facts);
    return charted ? px_charts_add_region(&state->charts, evidence, &state->threads, row, error) : PROFFX_OK;
}

static int compare_cost(const void *a, const void *b) {
    const ranked_region *x = a, *y = b;
    return x->time != y->time ? PX_ORDER(y->time, x->time) : PX_ORDER(x->row, y->row);
}

static proffx_status add_regions(reporter *state, proffx_error *error) {
    size_t count = state->evidence.job->row_count;
    ranked_region *order = px_array(count, sizeof *order);
    proffx_status status = order ? PROFFX_OK : px_no_memory(error);
    for (size_t row = 0; order && row < count; row++)
        order[row] = (ranked_region){fmax(px_cell(state->evidence.job, "elapsed_median", row), 0), row};
    if (order)
        px_sort(order, count, sizeof *order, compare_cost);
    for (size_t i = 0; status == PROFFX_OK && i < count; i++)
        status = add_region(state, order[i].row, i < MOST_CHARTED_REGIONS, error);
    free(order);
    return status;
}

static proffx_status gather(reporter *state, const proffx_profile *profile, const proffx_query *query,
                            proffx_error *error) {
    const px_rulebook *rules = &state->rules;
    PX_TRY(px_rulebook_load(&state->rules, error));
    px_strings names = {0};
    bool sound = px_strings_merge(&names, &rules->figures) &&
                 px_strings_merge(&names, &rules->findings.figures) &&
                 px_strings_merge(&names, &rules->advice.figures);
    proffx_status status = sound ? PROFFX_OK : px_no_memory(error);
    for (size_t i = 0; status == PROFFX_OK && state->full && i < profile->catalog.count; i++)
        if (is_listed_metric(&profile->catalog.symbols[i]) &&
            px_strings_add_text(&names, profile->catalog.symbols[i].name) == PX_NONE)
            status = px_no_memory(error);
    if (status == PROFFX_OK)
        status = px_evidence_gather(&state->evidence, rules, profile, query, &names, error);
    px_strings_clear(&names);
    return status;
}

static proffx_status if_sampled(proffx_status status) {
    return status == PROFFX_ERROR_LACKING ? PROFFX_OK : status;
}

static proffx_status build(reporter *state, const proffx_profile *profile, const proffx_query *query,
                           proffx_error *error) {
    PX_TRY(gather(state, profile, query, error));
    PX_TRY(px_threads_ask(&state->evidence, &state->threads, error));
    PX_TRY(if_sampled(proffx_top(profile, NULL, PROFFX_BY_PROCEDURE, HOT_SPOTS, 0, &state->top, error)));
    PX_TRY(if_sampled(proffx_calls(profile, NULL, FLAME_THRESHOLD, 0, &state->calls, error)));
    if (state->top)
        PX_TRY(px_weigh_samples(&state->evidence, &state->rank_samples, &state->work_balance, error));
    PX_TRY(px_charts_begin(&state->charts, &state->evidence, error));
    add_columns(state);
    PX_TRY(px_find_faults(&state->evidence, &state->rules, state->findings, error));
    px_describe_job(profile, &state->evidence.view, state->report);
    px_pass_on_warnings(&state->evidence, "", state->report);
    return add_regions(state, error);
}

proffx_status proffx_report(const proffx_profile *profile, const proffx_query *query, unsigned flags,
                            proffx_table **table, proffx_error *error) {
    reporter state = {.full = flags & PROFFX_FULL, .report = px_table_new("report"), .work_balance = NAN};
    proffx_status status = build(&state, profile, px_query_or_default(query), error);
    proffx_table *parts[] = {state.accounting, state.run_times, state.outliers,
                             state.advice,     state.metrics,   state.findings};
    for (size_t i = 0; i < sizeof parts / sizeof(proffx_table *); i++)
        px_table_add_part(state.report, parts[i]);
    px_charts_attach(&state.charts, state.report);
    if (state.top)
        px_table_add_part(state.report, state.top);
    if (state.rank_samples)
        px_table_add_part(state.report, state.rank_samples);
    if (state.calls)
        px_table_add_part(state.report, state.calls);
    proffx_table_free(state.threads.table);
    px_evidence_clear(&state.evidence);
    px_rulebook_clear(&state.rules);
    px_add_verdicts(state.report);
    px_add_roofline(state.report);
    return px_table_finish(state.report, status, table, error);
}
