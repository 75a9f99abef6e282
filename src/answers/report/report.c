/* Why is it slow? A row per region, with the evidence and the advice as parts. */
#include "answers/report/charts.h"
#include "answers/report/details.h"
#include "answers/report/mpi.h"
#include "answers/report/note.h"
#include "answers/report/own_metrics.h"
#include "answers/report/quotes.h"
#include "answers/report/totals.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "diagnosis/advice.h"
#include "diagnosis/findings/faults.h"
#include "diagnosis/mixture.h"
#include "diagnosis/shown.h"
#include "diagnosis/ties.h"
#include "query/ask/query.h"
#include "stats/statistics.h"
#include "summary/gather.h"
#include "summary/own_counts.h"
#include "summary/work.h"
#include "table/loops.h"
#include "table/mpi_parts.h"

#include <math.h>
#include <string.h>

enum {
    ACCOUNTING,
    RUN_TIMES,
    OUTLIERS,
    ADVICE,
    METRICS,
    BALANCE,
    TECHNIQUES,
    UNITS,
    MIX,
    COUNTERS,
    TIME_SPLIT,
    EFFICIENCY,
    MPI_CALLS,
    FINDINGS, /* from here on, they declare themselves */
    CHARTS,
    PART_COUNT = CHARTS + PX_CHART_COUNT
};

static const px_schema *const part_schemas[FINDINGS] = {
    &PX_ACCOUNTING.schema, &PX_RUN_TIMES.schema,  &PX_OUTLIERS.schema, &PX_ADVICE.schema, &PX_METRICS.schema,
    &PX_BALANCE.schema,    &PX_TECHNIQUES.schema, &PX_UNITS.schema,    &PX_MIX.schema,    &PX_COUNTERS.schema,
    &PX_TIME_SPLIT.schema, &PX_EFFICIENCY.schema, &PX_MPI_CALLS.schema};

typedef struct reporter {
    const proffx_profile *profile;
    px_rulebook rules;
    px_playbook book;
    px_summary summary;
    px_quotes quotes;
    proffx_table *own; /* the user's metrics, a row per region; may be NULL */
    bool full;
    unsigned flags;
    size_t *order; /* the regions, costliest first */
    proffx_table *report, *parts[PART_COUNT];
} reporter;

static const char *unit_of(const px_summary *summary, const char *name) {
    for (size_t i = 0; i < summary->asked.count; i++)
        if (strcmp(summary->asked.items[i].name, name) == 0)
            return summary->asked.items[i].unit;
    return NULL;
}

static void declare_tables(reporter *state) {
    const px_strings *figures = &state->rules.figures;
    unsigned variant = px_region_variant(state->summary.job);
    px_table_declare(state->report, &PX_REPORT.schema, variant);
    for (size_t i = 0; i < figures->count; i++)
        px_table_add_figure(state->report, figures->items[i].text,
                            unit_of(&state->summary, figures->items[i].text));
    for (size_t i = 0; i < FINDINGS; i++)
        state->parts[i] = px_table_of(
            i == TECHNIQUES && state->quotes.loops ? &PX_ANSWERS.schema : part_schemas[i], variant);
}

static void put_times(proffx_table *report, const px_summary *summary, size_t region) {
    double times[PX_MAX_RUNS];
    size_t runs = px_job_times(summary, region, times);
    px_sort_reals(times, runs);
    px_set_real(report, PX_REPORT.elapsed_median, px_cell(summary->job, "elapsed_median", region));
    px_set_real(report, PX_REPORT.elapsed_min, runs ? times[0] : NAN);
    px_set_real(report, PX_REPORT.elapsed_max, runs ? times[runs - 1] : NAN);
    px_set_count(report, PX_REPORT.runs, runs);
}

static void put_figures(const reporter *state, size_t region) {
    const proffx_table *figures = px_steady_figures(&state->summary, region);
    for (size_t i = 0; i < state->rules.figures.count; i++) {
        const char *name = state->rules.figures.items[i].text;
        px_set_real(state->report, (px_number_column){name}, px_cell(figures, name, region));
    }
}

static void put_region(const reporter *state, const px_diagnosis *diagnosis) {
    const px_summary *summary = &state->summary;
    const px_accounting *accounting = &diagnosis->accounting;
    proffx_table *report = state->report;
    px_add_region_row(report, summary->job, diagnosis->region);
    px_set_text(report, PX_REPORT.bound, px_bound(summary, accounting));
    px_set_text(report, PX_REPORT.largest_bucket,
                accounting->whole ? accounting->buckets->items[accounting->largest_bucket].name : NULL);
    put_times(report, summary, diagnosis->region);
    px_set_real(report, PX_REPORT.rank_balance, diagnosis->ranks.percent);
    px_set_real(report, PX_REPORT.thread_balance, diagnosis->threads.percent);
    px_set_real(report, PX_REPORT.work_balance, diagnosis->work_balance);
    put_figures(state, diagnosis->region);
}

static void put_accounting(proffx_table *part, const px_summary *summary, const px_diagnosis *diagnosis) {
    const px_accounting *accounting = &diagnosis->accounting;
    for (size_t i = 0; i < accounting->buckets->count; i++) {
        const px_metric *bucket = &accounting->buckets->items[i];
        px_add_region_row(part, summary->job, diagnosis->region);
        px_set_text(part, PX_ACCOUNTING.name, bucket->name);
        px_set_text(part, PX_ACCOUNTING.group, px_group_names[bucket->traits.bound]);
        px_set_text(part, PX_ACCOUNTING.description, bucket->description);
        px_set_real(part, PX_ACCOUNTING.percent, accounting->percent[i]);
        px_set_real(part, PX_ACCOUNTING.seconds, accounting->percent[i] / 100 * accounting->seconds);
    }
}

static void put_balance(proffx_table *part, const px_summary *summary, const px_diagnosis *diagnosis) {
    px_add_region_row(part, summary->job, diagnosis->region);
    px_set_text(part, PX_BALANCE.measure, px_measure_name(diagnosis->threads.measure));
    px_set_text(part, PX_BALANCE.rank_measure, px_rank_measure_name(diagnosis->ranks.measure));
    px_set_count(part, PX_BALANCE.processes_entered, diagnosis->ranks.entered);
    px_set_count(part, PX_BALANCE.processes, diagnosis->ranks.listed);
    px_set_count(part, PX_BALANCE.threads_entered, diagnosis->threads.entered);
    px_set_count(part, PX_BALANCE.threads, diagnosis->threads.team);
}

static void put_run_times(proffx_table *part, const px_summary *summary, size_t region) {
    px_span ranks = px_ranks_of(summary, region);
    for (size_t run = 0; summary->run_count > 1 && run < summary->run_count; run++) {
        uint64_t disturbed = 0;
        for (size_t rank = ranks.first; rank < ranks.end; rank++)
            disturbed += px_is_disturbed(summary, rank, run);
        px_add_region_row(part, summary->job, region);
        px_set_count(part, PX_RUN_TIMES.run, summary->runs[run].number);
        px_set_real(part, PX_RUN_TIMES.elapsed_time, px_job_time(summary, region, run));
        px_set_count(part, PX_RUN_TIMES.disturbed_processes, disturbed);
    }
}

static void put_metric(const reporter *state, size_t region, const px_metric *metric, double value) {
    proffx_table *part = state->parts[METRICS];
    px_add_region_row(part, state->summary.job, region);
    px_set_text(part, PX_METRICS.group, metric->group);
    px_set_text(part, PX_METRICS.name, metric->name);
    px_set_text(part, PX_METRICS.unit, metric->unit);
    px_set_real(part, PX_METRICS.value, value);
}

static void put_metrics(const reporter *state, size_t region) {
    const px_metrics *asked = &state->summary.asked;
    const proffx_table *figures = px_steady_figures(&state->summary, region);
    for (size_t i = 0; i < asked->count; i++)
        if (proffx_table_find_column(figures, asked->items[i].name) != PROFFX_NO_COLUMN)
            put_metric(state, region, &asked->items[i], px_cell(figures, asked->items[i].name, region));
    for (size_t i = 0; i < proffx_table_column_count(state->own); i++) {
        const px_symbol *own = px_own_metric_at(state->profile, state->own, i);
        if (own)
            put_metric(state, region, &(px_metric){.name = own->name, .unit = own->unit, .group = own->group},
                       proffx_table_number(state->own, i, region));
    }
}

static px_audience whole_audience(const reporter *state) {
    return (px_audience){&state->quotes.build, NULL, 0, state->quotes.chosen, state->summary.family};
}

static proffx_status put_causes(reporter *state, const px_diagnosis *diagnosis, proffx_error *error) {
    px_causes causes;
    px_buffer note = {0};
    px_advising about = {&state->book,      &state->summary,       &causes,
                         diagnosis->region, whole_audience(state), NULL};
    PX_TRY(px_explain_region(&state->book, &state->summary, diagnosis, &causes, error));
    about.rival = px_rival_of(&state->book, &state->summary, diagnosis, &causes);
    px_set_verdict(&about, state->report);
    px_quotes_begin(&state->quotes, &about, state->parts[ADVICE]);
    px_add_advice(&about, state->parts[ADVICE], state->parts[TECHNIQUES]);
    px_quote_compiler(&state->quotes, &about, state->parts[ADVICE], state->parts[TECHNIQUES]);
    px_add_units(&about, state->parts[UNITS], state->report);
    px_add_mix(&about, state->parts[MIX]);
    px_add_counters(&about, state->parts[COUNTERS]);
    px_write_note(&state->summary, diagnosis->region, &diagnosis->accounting, &note);
    px_note_mpi(&state->summary, diagnosis->region, &note);
    px_note_unexamined(&about, &note);
    px_set_buffer(state->report, PX_REPORT.note, &note);
    return PROFFX_OK;
}

static proffx_status add_region(reporter *state, size_t region, proffx_error *error) {
    const px_summary *summary = &state->summary;
    px_diagnosis diagnosis;
    PX_TRY(px_diagnose(summary, region, &diagnosis, state->parts[OUTLIERS], error));
    put_region(state, &diagnosis);
    put_accounting(state->parts[ACCOUNTING], summary, &diagnosis);
    put_balance(state->parts[BALANCE], summary, &diagnosis);
    put_run_times(state->parts[RUN_TIMES], summary, region);
    px_add_time_split(state->parts[TIME_SPLIT], summary, &diagnosis);
    px_add_efficiencies(state->parts[EFFICIENCY], summary, region);
    px_add_costliest_calls(state->parts[MPI_CALLS], summary, region);
    if (state->full)
        put_metrics(state, region);
    return put_causes(state, &diagnosis, error);
}

static int compare_cost(const void *a, const void *b, void *context) {
    const double *times = context;
    size_t x = *(const size_t *)a, y = *(const size_t *)b;
    int order = PX_ORDER(fmax(times[y], 0), fmax(times[x], 0));
    return order ? order : PX_ORDER(x, y);
}

/* The regions' rows, or the findings and charts. Both only read the summary, and fill tables of their own. */
static proffx_status fill_half(void *context, size_t half, proffx_error *error) {
    reporter *state = context;
    size_t regions = state->summary.job->row_count;
    for (size_t i = 0; half == 0 && i < regions; i++)
        PX_TRY(add_region(state, state->order[i], error));
    if (half == 0)
        return PROFFX_OK;
    state->parts[FINDINGS] = px_table_new(PX_FINDINGS.schema.kind);
    px_find_faults(&state->summary, &state->rules, state->parts[FINDINGS]);
    return px_make_charts(state->parts + CHARTS, &state->summary, state->order, regions, error);
}

static proffx_status fill_parts(reporter *state, proffx_error *error) {
    const proffx_table *job = state->summary.job;
    state->order = px_array(job->row_count, sizeof *state->order);
    if (!state->order)
        return px_no_memory(error);
    for (size_t row = 0; row < job->row_count; row++)
        state->order[row] = row;
    qsort_r(state->order, job->row_count, sizeof *state->order, compare_cost,
            (void *)px_reals(job, "elapsed_median"));
    return px_parallel(job->jobs, 2, fill_half, state, error);
}

static proffx_status gather(reporter *state, const proffx_profile *profile, const proffx_query *query,
                            proffx_error *error) {
    const px_rulebook *rules = &state->rules;
    px_strings names = {0};
    px_summary_request request = {.rules = rules,
                                  .book = &state->book,
                                  .regions = query->regions,
                                  .figures = &names,
                                  .every_metric = state->full,
                                  .firm_shares_only = true,
                                  .thread_shares = true,
                                  .threads = true,
                                  .hot_spots = true};
    bool sound = px_strings_merge(&names, &rules->figures) &&
                 px_strings_merge(&names, &rules->findings.figures) &&
                 px_strings_merge(&names, &state->book.figures) &&
                 (!(state->flags & PROFFX_DETAILS) || px_name_details(&names));
    proffx_status status =
        sound ? px_summary_gather(&state->summary, profile, &request, error) : px_no_memory(error);
    px_strings_clear(&names);
    return status;
}

/* Moves the table, if there is one, into the report. */
static void attach(reporter *state, proffx_table **part) {
    if (*part)
        px_table_add_part(state->report, *part);
    *part = NULL;
}

static proffx_status attach_parts(reporter *state, proffx_error *error) {
    px_summary *summary = &state->summary;
    for (size_t i = 0; i < PART_COUNT; i++) {
        px_table_add_part(state->report, state->parts[i]);
        state->parts[i] = NULL;
    }
    attach(state, &summary->samples.hot_spots);
    attach(state, &summary->samples.by_rank);
    attach(state, &summary->samples.call_tree);
    PX_TRY(px_quotes_attach(&state->quotes, state->report, error));
    px_add_verdicts(state->report);
    px_add_roofline(state->report);
    return PROFFX_OK;
}

static proffx_status build(reporter *state, const proffx_profile *profile, const proffx_query *query,
                           proffx_error *error) {
    PX_TRY(px_rulebook_load(&state->rules, error));
    PX_TRY(px_playbook_load(&state->book, &query->rule_files, query->encoding, error));
    PX_TRY(gather(state, profile, query, error));
    PX_TRY(px_gather_own_counts(&state->summary, profile, query->regions, error));
    PX_TRY(px_quotes_open(&state->quotes, profile, query, px_region_variant(state->summary.job), error));
    if (state->full)
        PX_TRY(px_get_own_metrics(
            profile, &(proffx_query){.level = PROFFX_LEVEL_APPLICATION, .regions = query->regions},
            &state->own, error));
    declare_tables(state);
    px_table_copy_attributes(state->report, state->summary.about);
    px_pass_on_warnings(&state->summary, state->report);
    PX_TRY(fill_parts(state, error));
    PX_TRY(attach_parts(state, error));
    px_add_totals(state->report, &state->summary,
                  query->regions.count || query->processes.count || query->threads.count);
    px_detailing details = {profile,      query,       &state->summary, state->own, &state->book.units,
                            state->order, state->flags};
    return px_add_details(&details, state->report, error);
}

static unsigned languages_in(unsigned flags) {
    return (flags & PROFFX_FOR_FORTRAN ? PX_FORTRAN : 0) | (flags & PROFFX_FOR_C ? PX_C : 0) |
           (flags & PROFFX_FOR_CLANG ? PX_CLANG_MODE : 0);
}

proffx_status proffx_report(const proffx_profile *profile, const proffx_query *query, unsigned flags,
                            proffx_table **table, proffx_error *error) {
    reporter state = {.profile = profile,
                      .full = flags & PROFFX_FULL,
                      .flags = flags,
                      .report = px_table_new(PX_REPORT.schema.kind)};
    query = px_query_or_default(query);
    state.quotes.chosen = query->chosen;
    state.quotes.chosen.languages |= languages_in(flags);
    proffx_status status = build(&state, profile, query, error);
    px_audience audience = whole_audience(&state);
    px_note_dialects(state.report, &audience);
    for (size_t i = 0; i < PART_COUNT; i++)
        proffx_table_free(state.parts[i]);
    free(state.order);
    proffx_table_free(state.own);
    px_quotes_clear(&state.quotes);
    px_summary_clear(&state.summary);
    px_playbook_clear(&state.book);
    px_rulebook_clear(&state.rules);
    return px_table_finish(state.report, status, table, error);
}
