#include "diagnosis/findings/runs.h"

#include "base/number.h"

#include <math.h>

static double deviation(const px_summary *summary, size_t row, size_t run) {
    return 100 * (summary->runs[run].rank_times[row] / summary->rank_median[row] - 1);
}

static void report_disturbed(const px_checker *state, uint32_t run, size_t count, size_t worst) {
    const px_summary *summary = state->summary;
    double off = deviation(summary, worst, run);
    px_buffer text = {0};
    if (count > 1)
        px_buffer_printf(&text, "%zu of %zu processes are over %s %% from their median time; furthest, ",
                         count, state->ranks.end - state->ranks.first,
                         px_rounded(summary->limits.disturbed_percent, 3).text);
    px_buffer_printf(&text, "process %u: %s s is %s %% %s its median of %s s",
                     (uint32_t)state->processes[worst],
                     px_rounded(summary->runs[run].rank_times[worst], 4).text, px_fixed(fabs(off), 1).text,
                     off > 0 ? "above" : "below", px_rounded(summary->rank_median[worst], 4).text);
    px_add_finding(state, px_severity_of_noise(state), "disturbed_run", (uint32_t)state->processes[worst],
                   run);
    px_set_buffer(state->table, PX_FINDINGS.detail, &text);
}

static void check_disturbances(px_checker *state) {
    const px_summary *summary = state->summary;
    for (uint32_t run = 0; run < summary->run_count; run++) {
        size_t worst = 0, count = 0;
        for (size_t row = state->ranks.first; row < state->ranks.end; row++)
            if (px_is_disturbed(summary, row, run) &&
                (count++ == 0 || fabs(deviation(summary, row, run)) > fabs(deviation(summary, worst, run))))
                worst = row;
        state->repeat[run] |= count > 0;
        if (count)
            report_disturbed(state, run, count, worst);
    }
}

/* Repeating most of the runs would only give other odd ones. */
static void report_unsteady(const px_checker *state) {
    const px_summary *summary = state->summary;
    double low = 0, high = 0;
    for (size_t row = state->ranks.first; row < state->ranks.end; row++) {
        for (size_t run = 0; run < summary->run_count; run++) {
            low = fmin(low, deviation(summary, row, run));
            high = fmax(high, deviation(summary, row, run));
        }
    }
    px_add_finding(state, px_severity_of_noise(state), "unsteady_times", PX_NONE, PX_NONE);
    px_set_format(
        state->table, PX_FINDINGS.detail,
        "in %zu of %zu runs a rank is off its median time, by %s to +%s %%. More runs will not settle "
        "that; look for the cause in placement, memory pages or other jobs",
        px_count_disturbed_runs(summary, state->region), summary->run_count, px_fixed(low, 0).text,
        px_fixed(high, 0).text);
}

typedef struct per_run {
    const uint64_t *values[PX_MAX_RUNS];
    const uint8_t *missing[PX_MAX_RUNS];
    size_t count;
} per_run;

static void find_per_run(const px_summary *summary, const char *name, per_run *out) {
    out->count = summary->run_count;
    for (size_t run = 0; run < out->count; run++) {
        size_t column = px_run_column_of(summary, summary->ranks, name, run);
        out->values[run] = proffx_table_u64(summary->ranks, column);
        out->missing[run] = proffx_table_missing(summary->ranks, column);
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
static void check_agreement(const px_checker *state, const per_run *columns, const char *kind,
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
            runs[run_count++] = state->summary->runs[run].number;
    px_buffer text = {0};
    px_buffer_printf(&text, "%s in run%s ", unit ? "differs" : "the region is absent",
                     run_count > 1 ? "s" : "");
    px_buffer_ids(&text, runs, run_count, 20);
    px_buffer_printf(&text, " for %zu of %zu processes", ranks, state->ranks.end - state->ranks.first);
    if (unit)
        px_buffer_printf(&text, ": process %llu has %llu %s in run %u but %llu in another",
                         (unsigned long long)state->processes[first_row],
                         (unsigned long long)columns->values[first_run][first_row], unit,
                         state->summary->runs[first_run].number,
                         (unsigned long long)usual_value(columns, first_row));
    px_buffer_put(&text, "; figures that combine runs compare unlike work");
    px_add_finding(state, "warning", kind, ranks == 1 ? (uint32_t)state->processes[first_row] : PX_NONE,
                   run_count == 1 ? first_run : PX_NONE);
    px_set_buffer(state->table, PX_FINDINGS.detail, &text);
}

void px_check_runs(px_checker *state) {
    per_run threads, calls;
    find_per_run(state->summary, "threads", &threads);
    find_per_run(state->summary, "calls", &calls);
    if (px_is_unsteady(state->summary, state->region))
        report_unsteady(state);
    else if (!state->summary->unlike)
        check_disturbances(state);
    check_agreement(state, state->summary->summed ? &calls : &threads, "regions_differ", NULL);
    check_agreement(state, &threads, "threads_differ", "threads");
    check_agreement(state, &calls, "calls_differ", "calls");
}
