#include "answers/report/chart_ranks.h"

#include "base/memory.h"
#include "diagnosis/accounting.h"

#include <math.h>
#include <string.h>

enum { MOST_UNBINNED = 48, BINS = 24, EXTREMES = 8 };

/* The rows of those that have a time, fastest first. The bits of a time sort as it does, since it is never
 * below 0. NULL when out of memory. */
static px_keyed *sort_ranks(const px_summary *summary, px_span span, size_t *count) {
    px_keyed *ranks = px_array(span.end - span.first, sizeof *ranks);
    *count = 0;
    for (size_t row = span.first; ranks && row < span.end; row++) {
        ranks[*count].value = row;
        memcpy(&ranks[*count].key, &summary->rank_median[row], sizeof ranks->key);
        *count += !isnan(summary->rank_median[row]);
    }
    if (px_sort_keyed(ranks, *count))
        return ranks;
    free(ranks);
    *count = 0;
    return NULL;
}

bool px_spread_ranks(const px_summary *summary, size_t region, uint32_t *ids, size_t *count) {
    size_t all;
    px_keyed *ranks = sort_ranks(summary, px_ranks_of(summary, region), &all);
    *count = PX_MIN(*count, all);
    for (size_t i = 0; i < *count; i++)
        ids[i] =
            (uint32_t)px_cell(summary->ranks, "process", ranks[i ? i * (all - 1) / (*count - 1) : 0].value);
    bool sound = ranks != NULL;
    free(ranks);
    return sound;
}

static void put_bar(proffx_table *part, const px_metrics *buckets, const proffx_table *from, size_t row) {
    double groups[PX_GROUP_COUNT] = {0};
    for (size_t i = 0; i < buckets->count; i++)
        groups[buckets->items[i].traits.bound] += px_cell(from, buckets->items[i].name, row);
    px_add_region_row(part, from, row);
    px_set_real(part, PX_BREAKDOWN.process, px_cell(from, "process", row));
    px_set_real(part, PX_BREAKDOWN.thread, px_cell(from, "thread", row));
    px_set_real(part, PX_BREAKDOWN.elapsed_median, px_cell(from, "elapsed_median", row));
    for (size_t group = 0; group < PX_GROUP_COUNT; group++)
        px_set_real(part, px_breakdown_group(group), groups[group]);
}

/* Of many ranks: the fastest few, the slowest few, and evenly spaced quantiles between them. */
static size_t sampled_place(size_t bar, size_t count) {
    if (bar < EXTREMES || count <= PX_MOST_BARS)
        return bar;
    if (bar >= PX_MOST_BARS - EXTREMES)
        return count - (PX_MOST_BARS - bar);
    return EXTREMES + (bar - EXTREMES) * (count - (size_t)2 * EXTREMES) / (PX_MOST_BARS - 2 * EXTREMES);
}

static bool add_rank_bars(proffx_table *part, const px_summary *summary, px_span span) {
    size_t count;
    px_keyed *ranks = sort_ranks(summary, span, &count);
    for (size_t bar = 0; bar < PX_MIN(count, PX_MOST_BARS); bar++)
        put_bar(part, px_best_buckets(summary), summary->ranks,
                count <= PX_MOST_BARS ? span.first + bar : ranks[sampled_place(bar, count)].value);
    bool sound = ranks != NULL;
    free(ranks);
    return sound;
}

bool px_add_breakdown(proffx_table *part, const px_summary *summary, size_t region) {
    if (!px_best_buckets(summary)->complete)
        return true;
    if (!summary->few_threads)
        return add_rank_bars(part, summary, px_ranks_of(summary, region));
    px_region which = px_region_at(summary->job, region);
    px_span threads = px_find_region(summary->thread_shares, &which);
    for (size_t row = threads.first; row < threads.end; row++)
        put_bar(part, px_best_buckets(summary), summary->thread_shares, row);
    return true;
}

typedef struct histogram {
    double least, width;
    size_t bins, counts[BINS];
} histogram;

static double top_of(const histogram *chart, size_t bin) {
    return chart->least + chart->width * (double)(bin + 1);
}

/* The first whose top is above the time, or the last. Rounding can put a division's guess beside it. */
static size_t bin_of(const histogram *chart, double time) {
    size_t bin = chart->bins > 1 ? (size_t)PX_MIN((time - chart->least) / chart->width, BINS - 1) : 0;
    while (bin > 0 && time < top_of(chart, bin - 1))
        bin--;
    while (bin + 1 < chart->bins && time >= top_of(chart, bin))
        bin++;
    return bin;
}

/* It has no bins if few ranks have a time. */
static histogram count_ranks(const double *times, px_span span) {
    double least = INFINITY, most = -INFINITY;
    size_t count = 0;
    for (size_t row = span.first; row < span.end; row++) {
        least = PX_MIN(times[row], least);
        most = PX_MAX(times[row], most);
        count += !isnan(times[row]);
    }
    histogram chart = {.least = least, .width = (most - least) / BINS};
    chart.bins = count <= MOST_UNBINNED ? 0 : chart.width > 0 ? BINS : 1;
    for (size_t row = span.first; chart.bins && row < span.end; row++)
        if (!isnan(times[row]))
            chart.counts[bin_of(&chart, times[row])]++;
    return chart;
}

bool px_add_distribution(proffx_table *part, const px_summary *summary, size_t region) {
    histogram chart = count_ranks(summary->rank_median, px_ranks_of(summary, region));
    for (size_t bin = 0; bin < chart.bins; bin++) {
        px_add_region_row(part, summary->job, region);
        px_set_real(part, PX_DISTRIBUTION.from, top_of(&chart, bin) - chart.width);
        px_set_real(part, PX_DISTRIBUTION.to, top_of(&chart, bin));
        px_set_count(part, PX_DISTRIBUTION.processes, chart.counts[bin]);
    }
    return true;
}
