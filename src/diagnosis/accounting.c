#include "diagnosis/accounting.h"

#include "diagnosis/repair.h"

#include <math.h>

const px_metrics *px_best_buckets(const px_summary *summary) {
    return !summary->fine.complete && summary->coarse.complete ? &summary->coarse : &summary->fine;
}

/* A run that was faster than the rest has no extra cycles, and its shares stand. */
static uint32_t disturbed_runs_of(const px_summary *summary, size_t rank_row, uint32_t among) {
    uint32_t runs = 0;
    for (size_t run = 0; run < summary->run_count; run++)
        if (summary->runs[run].standard && px_is_disturbed(summary, rank_row, run) &&
            summary->runs[run].rank_times[rank_row] > summary->rank_median[rank_row])
            runs |= 1u << (summary->runs[run].number - 1);
    return runs & among;
}

static void average_clean_ranks(const px_summary *summary, px_span ranks, uint32_t used, px_accounting *out) {
    const double *columns[PX_MOST_BUCKETS];
    double sums[PX_MOST_BUCKETS] = {0}, weight = 0;
    for (size_t i = 0; i < out->buckets->count; i++)
        columns[i] = proffx_table_f64(summary->ranks,
                                      proffx_table_find_column(summary->ranks, out->buckets->items[i].name));
    for (size_t row = ranks.first; row < ranks.end; row++) {
        if (disturbed_runs_of(summary, row, used) || !(summary->rank_median[row] > 0))
            continue;
        weight += summary->rank_median[row];
        for (size_t i = 0; i < out->buckets->count; i++)
            sums[i] += summary->rank_median[row] * (columns[i] ? columns[i][row] : NAN);
    }
    for (size_t i = 0; i < out->buckets->count; i++)
        out->percent[i] = weight > 0 ? sums[i] / weight : NAN;
    out->basis = PX_FROM_CLEAN_RANKS;
}

static void time_cycles(const px_summary *summary, size_t row, px_accounting *out) {
    const proffx_table *job = summary->job;
    double time = px_cell(job, PX_MEAN_THREAD_TIME, row);
    bool unknown = px_lacks_clock(summary, row);
    out->seconds = unknown ? NAN : time - fmax(px_cell(job, PX_MEAN_UNCOUNTED_TIME, row), 0);
    out->counted =
        fmin(unknown ? px_cell(job, PX_CYCLE_RATE, row) / summary->slowest_hz : out->seconds / time, 1);
}

void px_account(const px_summary *summary, size_t row, const px_metrics *buckets, px_accounting *out) {
    px_span ranks = px_ranks_of(summary, row);
    uint32_t used = 0;
    *out = (px_accounting){.buckets = buckets};
    time_cycles(summary, row, out);
    for (size_t i = 0; i < buckets->count; i++) {
        /* Buckets are differences between runs, which mean nothing across two builds. */
        out->percent[i] = summary->unlike ? NAN : px_cell(summary->job, buckets->items[i].name, row);
        used |= buckets->items[i].runs;
    }
    used = px_steady_figures(summary, row) == summary->job ? 0 : used;
    for (size_t rank = ranks.first; used && rank < ranks.end; rank++) {
        uint32_t runs = disturbed_runs_of(summary, rank, used);
        out->disturbed_runs |= runs;
        out->clean_ranks += runs == 0;
    }
    px_total_up(out);
    if (out->disturbed_runs && 2 * out->clean_ranks >= ranks.end - ranks.first)
        average_clean_ranks(summary, ranks, used, out);
    else if (out->disturbed_runs && out->whole)
        px_repair_accounting(summary, row, out);
    px_total_up(out);
}

const char *px_bound(const px_summary *summary, const px_accounting *accounting) {
    bool known = accounting->buckets == &summary->fine && accounting->whole &&
                 accounting->basis != PX_IN_DOUBT && !px_is_mostly_uncounted(accounting);
    return known ? px_group_names[accounting->largest_group] : "unknown";
}
