/* Can these numbers be trusted? */
#include "analysis/check.h"

#include "analysis/rules.h"
#include "base/memory.h"
#include "base/number.h"

#include <math.h>
#include <string.h>

/* More disturbed ranks than this, in one region and run, become one finding. */
enum { MOST_LISTED = 16 };
/* Shares are checked by rank, and up to this many rows by thread too. */
enum { MOST_THREAD_ROWS = 20000 };

#define WHOLE_JOB SIZE_MAX

typedef struct checker {
    const px_evidence *evidence;
    proffx_table *table;
    size_t region; /* a row of the job table, or WHOLE_JOB */
    px_span ranks;
    const uint64_t *processes;
    bool repeat[PX_MAX_RUNS];
} checker;

/* The caller puts the detail next. */
static void begin_finding(const checker *state, const char *severity, const char *kind, uint32_t process,
                          uint32_t run) {
    const proffx_table *job = state->evidence->job;
    px_table_put_text(state->table, severity);
    px_table_put_text(state->table, kind);
    if (state->region != WHOLE_JOB)
        px_put_region_keys(state->table, job, state->region);
    for (size_t i = 0; state->region == WHOLE_JOB && i < px_region_key_count(job); i++)
        px_table_put_missing(state->table, PX_MISSING_NOT_APPLICABLE);
    px_table_put_id(state->table, process);
    px_table_put_id(state->table, run == PX_NONE ? PX_NONE : state->evidence->profile->runs[run].number);
}

static double deviation(const px_evidence *evidence, size_t row, size_t run) {
    return 100 * (evidence->rank_times[run][row] / evidence->rank_median[row] - 1);
}

static void list_disturbed(checker *state, const size_t *counts) {
    const px_evidence *evidence = state->evidence;
    for (size_t row = state->ranks.first; row < state->ranks.end; row++) {
        for (uint32_t run = 0; run < evidence->profile->run_count; run++) {
            if (counts[run] > MOST_LISTED || !px_is_disturbed(evidence, row, run))
                continue;
            double off = deviation(evidence, row, run);
            begin_finding(state, "warning", "disturbed_run", (uint32_t)state->processes[row], run);
            px_table_put_format(state->table, "%s s is %s %% %s its median of %s s over the runs",
                                px_rounded(evidence->rank_times[run][row], 4).text,
                                px_fixed(fabs(off), 1).text, off > 0 ? "above" : "below",
                                px_rounded(evidence->rank_median[row], 4).text);
        }
    }
}

static void check_disturbances(checker *state) {
    const px_evidence *evidence = state->evidence;
    size_t counts[PX_MAX_RUNS] = {0};
    for (uint32_t run = 0; run < evidence->profile->run_count; run++) {
        size_t worst = 0;
        for (size_t row = state->ranks.first; row < state->ranks.end; row++)
            if (px_is_disturbed(evidence, row, run) &&
                (counts[run]++ == 0 ||
                 fabs(deviation(evidence, row, run)) > fabs(deviation(evidence, worst, run))))
                worst = row;
        state->repeat[run] |= counts[run] > 0;
        if (counts[run] <= MOST_LISTED)
            continue;
        begin_finding(state, "warning", "disturbed_run", PX_NONE, run);
        px_table_put_format(state->table,
                            "%zu of %zu processes are over %s %% from their median time; the furthest is "
                            "process %llu, at %s %%",
                            counts[run], state->ranks.end - state->ranks.first,
                            px_rounded(100 * evidence->disturbed_fraction, 3).text,
                            (unsigned long long)state->processes[worst],
                            px_fixed(deviation(evidence, worst, run), 1).text);
    }
    list_disturbed(state, counts);
}

typedef struct per_run {
    const uint64_t *values[PX_MAX_RUNS];
    const uint8_t *missing[PX_MAX_RUNS];
    size_t count;
} per_run;

static void find_per_run(const px_evidence *evidence, const char *name, per_run *out) {
    out->count = evidence->profile->run_count;
    for (size_t run = 0; run < out->count; run++) {
        size_t column = px_run_column_of(evidence, evidence->ranks, name, run);
        out->values[run] = proffx_table_u64(evidence->ranks, column);
        out->missing[run] = proffx_table_missing(evidence->ranks, column);
    }
}

static bool has_value(const per_run *columns, size_t run, size_t row) {
    return columns->values[run] && !(columns->missing[run] && columns->missing[run][row]);
}

/* The value that most runs agree on, if more than half do (Boyer and Moore's vote). */
static uint64_t usual_value(const per_run *columns, size_t row) {
    uint64_t candidate = 0, votes = 0;
    for (size_t run = columns->count; run--;) {
        if (!has_value(columns, run, row))
            continue;
        candidate = votes ? candidate : columns->values[run][row];
        votes += columns->values[run][row] == candidate ? 1 : UINT64_MAX;
    }
    return candidate;
}

/* `unit` is NULL to look for rows that a run lacks. */
static void check_agreement(const checker *state, const per_run *columns, const char *kind,
                            const char *unit) {
    uint32_t runs[PX_MAX_RUNS], first_run = 0;
    bool odd_runs[PX_MAX_RUNS] = {0};
    size_t ranks = 0, first_row = 0, run_count = 0;
    for (size_t row = state->ranks.first; row < state->ranks.end; row++) {
        uint64_t usual = unit ? usual_value(columns, row) : 0;
        bool odd = false;
        for (uint32_t run = 0; run < columns->count && columns->values[run]; run++) {
            if (has_value(columns, run, row) ? !unit || columns->values[run][row] == usual : unit != NULL)
                continue;
            if (ranks == 0 && !odd) {
                first_row = row;
                first_run = run;
            }
            odd = odd_runs[run] = true;
        }
        ranks += odd;
    }
    if (ranks == 0)
        return;
    for (size_t run = 0; run < columns->count; run++)
        if (odd_runs[run])
            runs[run_count++] = state->evidence->profile->runs[run].number;
    px_buffer text = {0};
    px_buffer_printf(&text, "%s in run%s ", unit ? "differs" : "the region is absent",
                     run_count > 1 ? "s" : "");
    px_buffer_ids(&text, runs, run_count, 20);
    px_buffer_printf(&text, " for %zu of %zu processes", ranks, state->ranks.end - state->ranks.first);
    if (unit)
        px_buffer_printf(&text, ": process %llu has %llu %s in run %u but %llu in another",
                         (unsigned long long)state->processes[first_row],
                         (unsigned long long)columns->values[first_run][first_row], unit,
                         state->evidence->profile->runs[first_run].number,
                         (unsigned long long)usual_value(columns, first_row));
    px_buffer_put(&text, "; figures that combine runs compare unlike work");
    begin_finding(state, "warning", kind, ranks == 1 ? (uint32_t)state->processes[first_row] : PX_NONE,
                  run_count == 1 ? first_run : PX_NONE);
    px_table_put_buffer(state->table, &text);
}

static double excess(double share) {
    return fmax(-share, share - 100);
}

/* True if it made a finding. */
static bool check_share(const checker *state, const proffx_table *table, px_span span, const char *name,
                        double noise) {
    const double *values = proffx_table_f64(table, proffx_table_find_column(table, name));
    size_t count = 0, worst = 0;
    for (size_t row = span.first; values && row < span.end; row++)
        if (excess(values[row]) > noise && (count++ == 0 || excess(values[row]) > excess(values[worst])))
            worst = row;
    if (count == 0)
        return false;
    const px_symbol *metric = px_catalog_find(&state->evidence->profile->catalog, name);
    bool loose = metric->traits.loose, by_thread = table != state->evidence->ranks;
    uint32_t process = (uint32_t)px_cell(table, "process", worst);
    px_buffer text = {0};
    px_buffer_printf(&text, "%s is %s %% in process %u", name, px_fixed(values[worst], 1).text, process);
    if (by_thread)
        px_buffer_printf(&text, " thread %s", px_fixed(px_cell(table, "thread", worst), 0).text);
    if (count > 1)
        px_buffer_printf(&text, ", and out of range in %zu more", count - 1);
    px_buffer_put(&text, loose ? "; the errata correction cannot be split between kinds of prefetch"
                               : "; its runs did not behave alike, or a count is wrong");
    begin_finding(state, loose ? "info" : "warning", "share_out_of_range", count == 1 ? process : PX_NONE,
                  PX_NONE);
    px_table_put_buffer(state->table, &text);
    return true;
}

static void check_shares(const checker *state, const proffx_table *threads) {
    const px_evidence *evidence = state->evidence;
    px_region region = px_region_at(evidence->job, state->region);
    px_span thread_span = px_find_region(threads, &region);
    double noise = evidence->limits.share_noise, thread_noise = evidence->limits.thread_share_noise;
    for (size_t i = 0; i < evidence->shares.count; i++)
        if (!check_share(state, evidence->ranks, state->ranks, evidence->shares.items[i].text, noise))
            check_share(state, threads, thread_span, evidence->shares.items[i].text, thread_noise);
}

static void check_length(const checker *state) {
    const px_evidence *evidence = state->evidence;
    double limit = evidence->limits.shortest_call_seconds, time = 0, calls = 0;
    size_t column = proffx_table_find_column(evidence->ranks, "calls");
    for (size_t row = state->ranks.first; row < state->ranks.end; row++) {
        double count = proffx_table_number(evidence->ranks, column, row);
        time += count > 0 ? evidence->rank_median[row] : 0;
        calls += count > 0 ? count : 0;
    }
    if (!(time < limit * calls))
        return;
    begin_finding(state, "warning", "short_region", PX_NONE, PX_NONE);
    px_table_put_format(state->table,
                        "a call takes %s microseconds; under %s the measurement itself distorts the figures. "
                        "Mark a longer stretch",
                        px_rounded(1e6 * time / calls, 3).text, px_rounded(1e6 * limit, 3).text);
}

static void check_values(const checker *state) {
    const px_evidence *evidence = state->evidence;
    px_region like = px_region_at(evidence->job, state->region);
    for (uint32_t run = 0; run < evidence->profile->run_count; run++) {
        const px_rows *rows = evidence->view.rows[run];
        const px_region *region = rows->missing ? px_rows_find_region(rows, &like) : NULL;
        uint32_t everywhere = UINT32_MAX;
        size_t count = 0, example = 0;
        if (!region)
            continue;
        /* An event that no thread has was not offered, which is no fault of this region. */
        for (size_t row = region->first; row < (size_t)region->first + region->count; row++)
            everywhere &= rows->missing[row];
        everywhere &= ~(1u << PX_MAX(evidence->profile->runs[run].input.header.time_column, 0));
        for (size_t row = region->first; row < (size_t)region->first + region->count; row++)
            if (rows->missing[row] & ~everywhere && count++ == 0)
                example = row;
        if (count == 0)
            continue;
        begin_finding(state, "warning", "missing_values", count == 1 ? rows->process[example] : PX_NONE, run);
        px_table_put_format(state->table,
                            "%zu of %u threads lack a value, such as thread %u of process %u; figures that "
                            "include them are missing",
                            count, region->count, rows->thread[example], rows->process[example]);
    }
}

static void apply_rules(const checker *state, const px_rule_list *rules) {
    px_facts facts = {.table = state->evidence->job, .row = state->region};
    for (const px_rule *rule = rules->items; rule < rules->items + rules->count; rule++) {
        if (!px_rule_holds(rule, &facts))
            continue;
        px_buffer text = {0};
        px_rule_text(rule, &facts, &text);
        begin_finding(state, rule->severity, rule->name, PX_NONE, PX_NONE);
        px_table_put_buffer(state->table, &text);
    }
}

/* It concerns the file, so it is reported whichever regions are selected. */
static void check_totals(checker *state) {
    const px_evidence *evidence = state->evidence;
    for (uint32_t run = 0; run < evidence->profile->run_count; run++) {
        const px_rows *rows = evidence->view.rows[run];
        if (rows->mismatch.code == PROFFX_OK)
            continue;
        px_span span = px_find_region(evidence->job, &rows->regions[rows->mismatch_region]);
        if (state->region != (span.first < span.end ? span.first : WHOLE_JOB))
            continue;
        begin_finding(state, "error", "totals_mismatch", rows->mismatch_process, run);
        px_table_put_text(state->table, rows->mismatch.message);
        state->repeat[run] = true;
    }
}

static void check_placement(const checker *state) {
    const px_view *view = &state->evidence->view;
    size_t moved = 0, crowded = 0, shared = 0;
    for (size_t run = 0; run < state->evidence->profile->run_count; run++) {
        size_t moved_here = run ? px_count_moved_threads(view->rows[0], view->rows[run]) : 0;
        moved = PX_MAX(moved, moved_here);
        crowded = PX_MAX(crowded, view->rows[run]->shared_cores);
        shared = PX_MAX(shared, view->rows[run]->shared_sites);
    }
    if (moved || crowded) {
        begin_finding(state, "warning", "unpinned_threads", PX_NONE, PX_NONE);
        px_table_put_format(state->table,
                            "%zu of %zu threads %s; pin them, for example with OMP_PROC_BIND=close",
                            moved ? moved : crowded, view->rows[0]->place_count,
                            moved ? "change core or CMG between runs" : "share a core with another");
    }
    if (shared) {
        begin_finding(state, "info", "shared_cmg", PX_NONE, PX_NONE);
        px_table_put_format(state->table,
                            "%zu of %zu CMGs hold several ranks: a rank's CMG-wide figures are its whole "
                            "CMG's; --cmg counts each once",
                            shared, view->rows[0]->site_count);
    }
}

static void check_runs_present(const checker *state) {
    const proffx_profile *profile = state->evidence->profile;
    uint32_t missing = px_standard_runs_missing(profile);
    if (missing == 0 || state->evidence->view.rows[0]->count == 0)
        return;
    px_buffer text = {0};
    px_buffer_put(&text, "not measured: ");
    px_name_run_files(profile, missing, &text);
    px_buffer_put(&text, "; 'proffx list metrics' shows what they would add");
    if (profile->run_count < 3)
        px_buffer_put(&text, ". With fewer than three runs a disturbed one cannot be told from the rest");
    begin_finding(state, "info", "missing_runs", PX_NONE, PX_NONE);
    px_table_put_buffer(state->table, &text);
}

static void name_runs_to_repeat(const checker *state) {
    const proffx_profile *profile = state->evidence->profile;
    px_buffer json = {0}, text = {0};
    for (size_t run = 0; run < profile->run_count; run++) {
        if (!state->repeat[run])
            continue;
        const char *file = profile->runs[run].input.sources->name, *slash = strrchr(file, '/');
        px_buffer_printf(&json, "%s%u", json.length ? ", " : "[", profile->runs[run].number);
        px_buffer_printf(&text, "%s%u (%s)", text.length ? ", " : "repeat run ", profile->runs[run].number,
                         slash ? slash + 1 : file);
    }
    px_buffer_put(&json, json.length ? "]" : "[]");
    px_table_set_attribute(state->table, "runs_to_repeat", &json);
    if (!text.length && !text.failed)
        return;
    begin_finding(state, "info", "runs_to_repeat", PX_NONE, PX_NONE);
    px_table_put_buffer(state->table, &text);
}

static void add_columns(const px_evidence *evidence, proffx_table *table) {
    px_table_add_key(table, "severity", PROFFX_TYPE_STRING);
    px_table_add_key(table, "kind", PROFFX_TYPE_STRING);
    px_add_region_keys(table, evidence->job);
    px_table_add_key(table, "process", PROFFX_TYPE_U64);
    px_table_add_key(table, "run", PROFFX_TYPE_U64);
    px_table_add_column(table, "detail", PROFFX_TYPE_STRING, NULL);
}

proffx_status px_find_faults(const px_evidence *evidence, const px_rulebook *rules, proffx_table *findings,
                             proffx_error *error) {
    checker state = {.evidence = evidence, .table = findings};
    proffx_table *threads = NULL;
    per_run thread_counts, calls;
    size_t rows = evidence->profile->run_count ? evidence->view.rows[0]->count : 0;
    if (rows > evidence->ranks->row_count && rows <= MOST_THREAD_ROWS)
        PX_TRY(px_evidence_ask(evidence, &(proffx_query){.level = PROFFX_LEVEL_THREAD}, &evidence->shares,
                               &threads, error));
    state.processes = proffx_table_u64(evidence->ranks, proffx_table_find_column(evidence->ranks, "process"));
    find_per_run(evidence, "threads", &thread_counts);
    find_per_run(evidence, "calls", &calls);
    add_columns(evidence, findings);
    for (state.region = 0; state.region < evidence->job->row_count; state.region++) {
        state.ranks = px_ranks_of(evidence, state.region);
        check_totals(&state);
        check_disturbances(&state);
        check_agreement(&state, &thread_counts, "regions_differ", NULL);
        check_agreement(&state, &thread_counts, "threads_differ", "threads");
        check_agreement(&state, &calls, "calls_differ", "calls");
        check_shares(&state, threads);
        check_values(&state);
        check_length(&state);
        apply_rules(&state, &rules->findings);
    }
    proffx_table_free(threads);
    state.region = WHOLE_JOB;
    check_totals(&state);
    check_placement(&state);
    check_runs_present(&state);
    name_runs_to_repeat(&state);
    return PROFFX_OK;
}

proffx_status proffx_check(const proffx_profile *profile, const proffx_query *query, proffx_table **table,
                           proffx_error *error) {
    px_evidence evidence = {0};
    proffx_query selection = {.regions = px_query_or_default(query)->regions, .accepts_mismatch = true};
    px_rulebook rules;
    proffx_table *result = px_table_new("check");
    proffx_status status = px_rulebook_load(&rules, error);
    if (status == PROFFX_OK)
        status = px_evidence_gather(&evidence, &rules, profile, &selection, &rules.findings.figures, error);
    if (status == PROFFX_OK)
        status = px_find_faults(&evidence, &rules, result, error);
    px_table_warn_all(result, &evidence.view.warnings);
    px_evidence_clear(&evidence);
    px_rulebook_clear(&rules);
    return px_table_finish(result, status, table, error);
}
