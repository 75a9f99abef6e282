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

static void put_bins(proffx_table *part, const px_summary *summary, size_t region, const px_keyed *sorted,
                     size_t count) {
    const double *times = summary->rank_median;
    double least = times[sorted[0].value], width = (times[sorted[count - 1].value] - least) / BINS;
    for (size_t bin = 0, bins = width > 0 ? BINS : 1, next = 0; bin < bins; bin++) {
        size_t first = next;
        double to = least + width * (double)(bin + 1);
        while (next < count && (bin + 1 == bins || times[sorted[next].value] < to))
            next++;
        px_add_region_row(part, summary->job, region);
        px_set_real(part, PX_DISTRIBUTION.from, to - width);
        px_set_real(part, PX_DISTRIBUTION.to, to);
        px_set_count(part, PX_DISTRIBUTION.processes, next - first);
    }
}

bool px_add_distribution(proffx_table *part, const px_summary *summary, size_t region) {
    size_t count;
    px_keyed *ranks = sort_ranks(summary, px_ranks_of(summary, region), &count);
    if (count > MOST_UNBINNED)
        put_bins(part, summary, region, ranks, count);
    bool sound = ranks != NULL;
    free(ranks);
    return sound;
}
