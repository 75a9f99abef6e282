/* The findings on the job as a whole, and the order of all. */
#include "diagnosis/findings/faults.h"

#include "base/text.h"
#include "diagnosis/findings/mpi.h"
#include "diagnosis/findings/runs.h"
#include "diagnosis/findings/values.h"
#include "hotspots/sample_caveats.h"

#include <string.h>

/* It concerns the file, so it is reported whichever regions are selected. */
static void check_totals(px_checker *state) {
    for (uint32_t i = 0; i < state->summary->run_count; i++) {
        const px_summary_run *run = &state->summary->runs[i];
        if (!run->mismatch)
            continue;
        px_span span = px_find_region(state->summary->job, &run->mismatch_region);
        if (state->region != (span.first < span.end ? span.first : PX_NO_REGION))
            continue;
        px_add_finding(state, "error", "totals_mismatch", run->mismatch_process, i);
        px_set_text(state->table, PX_FINDINGS.detail, run->mismatch);
        state->repeat[i] = true;
    }
}

static void check_kinship(px_checker *state) {
    if (!state->summary->unlike)
        return;
    px_add_finding(state, "warning", "unlike_runs", PX_NONE, PX_NONE);
    px_set_text(state->table, PX_FINDINGS.detail, state->summary->unlike);
    for (size_t run = 0; run < state->summary->run_count; run++)
        state->repeat[run] |= state->summary->runs[run].older;
}

static void check_placement(const px_checker *state) {
    const px_placement *placement = &state->summary->placement;
    size_t moved = placement->most_moved;
    if (moved || placement->most_on_shared_cores) {
        px_add_finding(state, "warning", "unpinned_threads", PX_NONE, PX_NONE);
        px_set_format(state->table, PX_FINDINGS.detail,
                      "%zu of %zu threads %s; pin them, for example with OMP_PROC_BIND=close",
                      moved ? moved : placement->most_on_shared_cores, placement->threads,
                      moved ? "change core or CMG between runs" : "share a core with another");
    }
    if (placement->most_shared_cmgs) {
        px_add_finding(state, "info", "shared_cmg", PX_NONE, PX_NONE);
        px_set_format(state->table, PX_FINDINGS.detail,
                      "%zu of %zu CMGs hold several ranks: a rank's CMG-wide figures are its whole "
                      "CMG's; --cmg counts each once",
                      placement->most_shared_cmgs, placement->cmgs);
    }
}

static void check_sample_count(const px_checker *state) {
    px_buffer text = {0};
    if (!px_has_few_samples(state->summary))
        return;
    px_say_few_samples(&text, state->summary->samples.sampler, state->summary->samples.count,
                       state->summary->limits.least_samples);
    px_add_finding(state, "warning", "few_samples", PX_NONE, PX_NONE);
    px_set_buffer(state->table, PX_FINDINGS.detail, &text);
}

static void check_runs_present(const px_checker *state) {
    if (!state->summary->missing_files)
        return;
    px_add_finding(state, "info", "missing_runs", PX_NONE, PX_NONE);
    px_set_format(state->table, PX_FINDINGS.detail,
                  "not measured: %s; 'proffx list metrics' shows what they would add%s",
                  state->summary->missing_files,
                  state->summary->run_count < 3
                      ? ". With fewer than three runs a disturbed one cannot be told from the rest"
                      : "");
}

static void name_runs_to_repeat(const px_checker *state) {
    uint32_t numbers[PX_MAX_RUNS];
    size_t count = 0;
    px_buffer text = {0};
    for (size_t i = 0; i < state->summary->run_count; i++) {
        const px_summary_run *run = &state->summary->runs[i];
        if (!state->repeat[i])
            continue;
        px_buffer_printf(&text, "%s%u (%s)", count ? ", " : "repeat run ", run->number,
                         px_base_name(run->file));
        numbers[count++] = run->number;
    }
    px_table_set_ids_attribute(state->table, "runs_to_repeat", numbers, count);
    if (count == 0)
        return;
    px_add_finding(state, "info", "runs_to_repeat", PX_NONE, PX_NONE);
    px_set_buffer(state->table, PX_FINDINGS.detail, &text);
}

void px_find_faults(const px_summary *summary, const px_rulebook *rules, proffx_table *findings) {
    px_checker state = {.summary = summary, .table = findings};
    state.processes = proffx_table_u64(summary->ranks, proffx_table_find_column(summary->ranks, "process"));
    px_table_declare(findings, &PX_FINDINGS.schema, px_region_variant(summary->job));
    for (state.region = 0; state.region < summary->job->row_count; state.region++) {
        state.ranks = px_ranks_of(summary, state.region);
        check_totals(&state);
        px_check_runs(&state);
        px_check_mpi(&state);
        px_check_values(&state, &rules->findings);
    }
    state.region = PX_NO_REGION;
    check_totals(&state);
    check_kinship(&state);
    check_placement(&state);
    check_sample_count(&state);
    check_runs_present(&state);
    name_runs_to_repeat(&state);
}
