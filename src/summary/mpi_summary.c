#include "summary/mpi_summary.h"

#include "base/memory.h"

#include <math.h>

/* Every rank starts MPI, and `all` has that call. A text report leaves ranks out on purpose. */
static size_t count_silent_ranks(const px_summary *summary, const px_mpi *mpi) {
    size_t started = px_mpi_count_started(mpi);
    return summary->reported || !started
               ? 0
               : summary->listed_processes - PX_MIN(started, summary->listed_processes);
}

bool px_keep_mpi_uses(px_summary *summary, const px_mpi *mpi) {
    px_mpi_summary *kept = &summary->mpi;
    kept->silent_ranks = count_silent_ranks(summary, mpi);
    kept->uses = px_array(mpi->sum_count, sizeof *kept->uses);
    kept->of_region = px_zeroed(summary->job->row_count, sizeof *kept->of_region);
    for (size_t row = 0, count = 0; kept->uses && kept->of_region && row < summary->job->row_count; row++) {
        px_region region = px_region_at(summary->job, row);
        px_mpi_sums sums = px_mpi_find_sums(mpi, &region, PX_NONE);
        kept->of_region[row].first = count;
        for (const px_mpi_sum *sum = sums.first; sum != sums.end; sum++) {
            const char *function = px_summary_keep(summary, mpi->functions.items[sum->function].text);
            kept->uses[count++] = (px_mpi_use){function, px_mpi_kind_of(function), *sum};
        }
        kept->of_region[row].end = count;
    }
    return kept->uses && kept->of_region;
}

px_span px_mpi_uses_of(const px_summary *summary, size_t region) {
    return summary->mpi.of_region ? summary->mpi.of_region[region] : (px_span){0};
}

static void discount_region(px_summary *summary, size_t region, const double *times) {
    px_span ranks = px_ranks_of(summary, region), threads = summary->threads.of_region[region];
    const uint64_t *processes =
        proffx_table_u64(summary->ranks, proffx_table_find_column(summary->ranks, "process"));
    double rank_time = 0;
    for (px_thread *each = summary->threads.items + threads.first;
         each < summary->threads.items + threads.end; each++) {
        while (ranks.first < ranks.end && processes[ranks.first] < each->process)
            ranks.first++;
        rank_time = each->id == 0 ? each->time : rank_time;
        double idle = each->id == 0 ? 0 : rank_time - each->work;
        if (ranks.first < ranks.end && times[ranks.first] > idle && each->work > 0)
            each->work = fmax(each->work - (times[ranks.first] - idle), 0);
    }
}

void px_discount_mpi(px_summary *summary) {
    const double *times = px_reals(summary->ranks, "mpi_time");
    for (size_t region = 0; times && region < summary->job->row_count; region++)
        if (summary->threads.measures[region] == PX_WORK_BUSY_TIME ||
            summary->threads.measures[region] == PX_WORK_ELAPSED)
            discount_region(summary, region, times);
}

/* Each function's time is rounded: to six decimals in CSV, and to four in text. */
static double rounding_of(const px_summary *summary, size_t region) {
    px_span uses = px_mpi_uses_of(summary, region);
    return (summary->reported ? 1e-4 : 1e-6) * (double)(uses.end - uses.first + 1);
}

bool px_mpi_exceeds_time(const px_summary *summary, size_t region, size_t rank) {
    return summary->mpi.useful_times && summary->mpi.useful_times[rank] < -rounding_of(summary, region);
}

bool px_mpi_is_disturbed(const px_summary *summary, size_t region) {
    px_span ranks = px_ranks_of(summary, region);
    for (size_t rank = ranks.first; summary->mpi.uses && summary->run_count && rank < ranks.end; rank++)
        if (px_is_disturbed(summary, rank, summary->mpi.run))
            return true;
    return false;
}

double px_mpi_figure(const px_summary *summary, const char *name, size_t region) {
    return px_has_few_samples(summary) ? NAN : px_cell(summary->job, name, region);
}

const double *px_useful_times(const px_summary *summary, size_t region) {
    px_span ranks = px_ranks_of(summary, region), uses = px_mpi_uses_of(summary, region);
    /* Without calls, the median over the runs is the better time. */
    if (uses.first == uses.end || isnan(px_cell(summary->job, "load_balance", region)) ||
        summary->mpi.silent_ranks || px_mpi_is_disturbed(summary, region))
        return NULL;
    for (size_t rank = ranks.first; rank < ranks.end; rank++)
        if (px_mpi_exceeds_time(summary, region, rank))
            return NULL;
    return summary->mpi.useful_times;
}
