#include "summary/summary.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

void px_summary_drop_ranks(px_summary *summary) {
    proffx_table_free(summary->ranks);
    proffx_table_free(summary->thread_shares);
    free(summary->threads.items);
    free(summary->threads.of_region);
    free(summary->threads.measures);
    free(summary->waits.percent);
    free(summary->waits.working_times);
    free(summary->waits.worker_instructions);
    summary->waits = (px_waits){0};
    summary->ranks = summary->thread_shares = NULL;
    summary->rank_median = summary->mpi.useful_times = NULL;
    summary->threads = (px_threads){0};
    for (size_t run = 0; run < summary->run_count; run++)
        summary->runs[run].rank_times = NULL;
}

void px_summary_clear(px_summary *summary) {
    px_summary_drop_ranks(summary);
    proffx_table_free(summary->about);
    proffx_table_free(summary->job);
    proffx_table_free(summary->steady_job);
    proffx_table_free(summary->own_counts);
    proffx_table_free(summary->samples.hot_spots);
    proffx_table_free(summary->samples.call_tree);
    proffx_table_free(summary->samples.procedures);
    proffx_table_free(summary->samples.by_rank);
    free(summary->mpi.uses);
    free(summary->mpi.of_region);
    free(summary->nests);
    if (summary->whole)
        px_summary_clear(summary->whole);
    free(summary->whole);
    free(summary->runs);
    free(summary->gaps);
    free(summary->fine.items);
    free(summary->coarse.items);
    free(summary->shares.items);
    free(summary->asked.items);
    px_strings_clear(&summary->texts);
    *summary = (px_summary){0};
}

const char *px_summary_keep(px_summary *summary, const char *text) {
    uint32_t id = px_strings_add_text(&summary->texts, text);
    summary->about->failed |= id == PX_NONE;
    return id == PX_NONE ? "" : summary->texts.items[id].text;
}

size_t px_run_column_of(const px_summary *summary, const proffx_table *table, const char *name, size_t run) {
    char heading[64];
    snprintf(heading, sizeof heading, "%s@%u", name, summary->runs[run].number);
    return proffx_table_find_column(table, heading);
}

double px_job_time(const px_summary *summary, size_t region, size_t run) {
    if (summary->run_count < 2)
        return px_cell(summary->job, "elapsed_median", region);
    return proffx_table_number(summary->job, px_run_column_of(summary, summary->job, "elapsed_time", run),
                               region);
}

size_t px_job_times(const px_summary *summary, size_t region, double *times) {
    size_t count = 0;
    for (size_t run = 0; run < PX_MAX(summary->run_count, 1); run++) {
        times[count] = px_job_time(summary, region, run);
        count += !isnan(times[count]);
    }
    return count;
}

px_span px_ranks_of(const px_summary *summary, size_t region) {
    px_region which = px_region_at(summary->job, region);
    return px_find_region(summary->ranks, &which);
}

bool px_any_disturbed(const px_summary *summary, px_span ranks) {
    for (size_t run = 0; run < summary->run_count; run++)
        for (size_t rank = ranks.first; rank < ranks.end; rank++)
            if (px_is_disturbed(summary, rank, run))
                return true;
    return false;
}

bool px_lacks_clock(const px_summary *summary, size_t region) {
    const double *clocks = px_reals(summary->job, "hardware_hz");
    return clocks && isnan(clocks[region]) && summary->fine.count;
}

size_t px_count_disturbed_runs(const px_summary *summary, size_t region) {
    px_span ranks = px_ranks_of(summary, region);
    size_t count = 0;
    for (size_t run = 0; run < summary->run_count; run++) {
        size_t rank = ranks.first;
        while (rank < ranks.end && !px_is_disturbed(summary, rank, run))
            rank++;
        count += rank < ranks.end;
    }
    return count;
}

/* A job that flips as a whole leaves just under half of its runs off the median, hence the second limit. */
bool px_is_unsteady(const px_summary *summary, size_t region) {
    enum { LEAST_RUNS = 3, MOST_REPEATS = 5 };
    size_t count = summary->unlike ? 0 : px_count_disturbed_runs(summary, region);
    return count >= LEAST_RUNS && (2 * count > summary->run_count || count > MOST_REPEATS);
}

static bool runs_agree_on(const px_summary *summary, const char *name, px_span span) {
    const uint64_t *first = NULL;
    for (size_t run = 0; run < summary->run_count; run++) {
        const uint64_t *own =
            proffx_table_u64(summary->ranks, px_run_column_of(summary, summary->ranks, name, run));
        first = run ? first : own;
        if (first && own &&
            memcmp(first + span.first, own + span.first, (span.end - span.first) * sizeof *own) != 0)
            return false;
    }
    return true;
}

bool px_runs_alike(const px_summary *summary, size_t region) {
    px_span span = px_ranks_of(summary, region);
    return !summary->unlike && runs_agree_on(summary, "calls", span) &&
           runs_agree_on(summary, "threads", span);
}

/* A run that did more work is not disturbed, and its counts belong to its own time. */
const proffx_table *px_steady_figures(const px_summary *summary, size_t region) {
    bool steadied = summary->steady_job && px_any_disturbed(summary, px_ranks_of(summary, region)) &&
                    px_runs_alike(summary, region);
    return steadied ? summary->steady_job : summary->job;
}

void px_pass_on_warnings(const px_summary *summary, proffx_table *table) {
    px_table_warn_all(table, &(summary->reported ? summary->job : summary->about)->warnings);
    if (summary->reported)
        px_table_set_text_attribute(table, "values", "reported");
}

void px_name_missing_files(const px_summary *summary, uint32_t runs, px_buffer *text) {
    for (const char *comma = ""; runs; runs &= runs - 1, comma = ", ")
        px_buffer_printf(text, "%s%s", comma, summary->missing_file[__builtin_ctz(runs)]);
}
