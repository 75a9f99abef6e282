#include "analysis/charts.h"

#include "base/memory.h"

#include <math.h>

enum { MOST_BARS = 64, HEAT_ROWS = 48, HEAT_COLUMNS = 48, BINS = 24, EXTREMES = 8 };

typedef struct timed_row {
    double time;
    size_t row;
} timed_row;

static proffx_table *new_part(const px_evidence *evidence, const char *kind, const char *const *keys) {
    proffx_table *table = px_table_new(kind);
    px_add_region_keys(table, evidence->job);
    for (; *keys; keys++)
        px_table_add_key(table, *keys, PROFFX_TYPE_U64);
    return table;
}

proffx_status px_charts_begin(px_charts *charts, const px_evidence *evidence, proffx_error *error) {
    px_outline outline = px_outline_at(evidence->profile, &evidence->view, 0);
    *charts = (px_charts){
        new_part(evidence, "breakdown", (const char *[]){"process", "thread", NULL}),
        new_part(evidence, "heat",
                 (const char *[]){"first_process", "last_process", "first_thread", "last_thread", NULL}),
        new_part(evidence, "distribution", (const char *[]){NULL}), NULL};
    px_table_add_column(charts->breakdown, "elapsed_median", PROFFX_TYPE_F64, "s");
    for (size_t group = 0; group < PX_GROUP_COUNT; group++)
        px_table_add_column(charts->breakdown, px_group_names[group], PROFFX_TYPE_F64, "%");
    px_table_add_column(charts->heat, "work", PROFFX_TYPE_F64, "s");
    px_table_add_column(charts->distribution, "from", PROFFX_TYPE_F64, "s");
    px_table_add_column(charts->distribution, "to", PROFFX_TYPE_F64, "s");
    px_table_add_column(charts->distribution, "processes", PROFFX_TYPE_U64, NULL);
    if (!px_best_buckets(evidence)->complete || outline.most_threads < 2 ||
        outline.process_count * outline.most_threads > MOST_BARS)
        return PROFFX_OK;
    return px_evidence_ask(evidence, &(proffx_query){.level = PROFFX_LEVEL_THREAD}, &evidence->shares,
                           &charts->by_thread, error);
}

static void put_bar(px_charts *charts, const px_buckets *buckets, const proffx_table *from, size_t row) {
    double groups[PX_GROUP_COUNT] = {0}, thread = px_cell(from, "thread", row);
    for (size_t i = 0; i < buckets->count; i++)
        groups[buckets->items[i].group] += px_cell(from, buckets->items[i].name, row);
    px_put_region_keys(charts->breakdown, from, row);
    px_table_put_id(charts->breakdown, (uint32_t)px_cell(from, "process", row));
    px_table_put_id(charts->breakdown, isnan(thread) ? PX_NONE : (uint32_t)thread);
    px_table_put_f64(charts->breakdown, px_cell(from, "elapsed_median", row));
    for (size_t group = 0; group < PX_GROUP_COUNT; group++)
        px_table_put_f64(charts->breakdown, groups[group]);
}

static int compare_times(const void *a, const void *b) {
    const timed_row *x = a, *y = b;
    return x->time != y->time ? PX_ORDER(x->time, y->time) : PX_ORDER(x->row, y->row);
}

/* Of many ranks: the fastest few, the slowest few, and evenly spaced quantiles between them. */
static size_t sampled_place(size_t bar, size_t count) {
    if (bar < EXTREMES || count <= MOST_BARS)
        return bar;
    if (bar >= MOST_BARS - EXTREMES)
        return count - (MOST_BARS - bar);
    return EXTREMES + (bar - EXTREMES) * (count - (size_t)2 * EXTREMES) / (MOST_BARS - 2 * EXTREMES);
}

static void add_distribution(px_charts *charts, const px_evidence *evidence, size_t region,
                             const timed_row *sorted, size_t count) {
    double least = sorted[0].time, width = (sorted[count - 1].time - least) / BINS;
    for (size_t bin = 0, bins = width > 0 ? BINS : 1, next = 0; bin < bins; bin++) {
        size_t first = next;
        double to = least + width * (double)(bin + 1);
        while (next < count && (bin + 1 == bins || sorted[next].time < to))
            next++;
        px_put_region_keys(charts->distribution, evidence->job, region);
        px_table_put_f64(charts->distribution, to - width);
        px_table_put_f64(charts->distribution, to);
        px_table_put_u64(charts->distribution, next - first);
    }
}

static bool add_ranks(px_charts *charts, const px_evidence *evidence, size_t region) {
    px_span span = px_ranks_of(evidence, region);
    timed_row *ranks = px_array(span.end - span.first, sizeof *ranks);
    size_t count = 0;
    if (!ranks)
        return false;
    for (size_t row = span.first; row < span.end; row++)
        if (!isnan(evidence->rank_median[row]))
            ranks[count++] = (timed_row){evidence->rank_median[row], row};
    if (count > HEAT_ROWS) {
        px_sort(ranks, count, sizeof *ranks, compare_times);
        add_distribution(charts, evidence, region, ranks, count);
    }
    for (size_t bar = 0;
         !charts->by_thread && px_best_buckets(evidence)->complete && bar < PX_MIN(count, MOST_BARS); bar++)
        put_bar(charts, px_best_buckets(evidence), evidence->ranks,
                count <= MOST_BARS ? span.first + bar : ranks[sampled_place(bar, count)].row);
    free(ranks);
    return true;
}

static uint64_t thread_at(const px_threads *threads, size_t row) {
    return threads->thread ? threads->thread[row] : 0;
}

/* A cell shows its busiest thread, so that no outlier is averaged away. */
static void put_heat_band(px_charts *charts, const px_threads *threads, px_span band,
                          uint64_t threads_per_cell) {
    double most[HEAT_COLUMNS];
    for (size_t cell = 0; cell < HEAT_COLUMNS; cell++)
        most[cell] = -1;
    for (size_t row = band.first; row < band.end; row++) {
        uint64_t thread = thread_at(threads, row);
        double work = px_thread_work(threads, row),
               *cell = &most[threads_per_cell == 1 ? thread : thread / threads_per_cell];
        *cell = work > *cell ? work : *cell;
    }
    for (size_t cell = 0; cell < HEAT_COLUMNS; cell++) {
        if (most[cell] < 0)
            continue;
        px_put_region_keys(charts->heat, threads->table, band.first);
        px_table_put_u64(charts->heat, threads->process[band.first]);
        px_table_put_u64(charts->heat, threads->process[band.end - 1]);
        px_table_put_u64(charts->heat, cell * threads_per_cell);
        px_table_put_u64(charts->heat, (cell + 1) * threads_per_cell - 1);
        px_table_put_f64(charts->heat, most[cell]);
    }
}

static void add_heat(px_charts *charts, const px_threads *threads, px_span span) {
    size_t ranks = 0, seen = 0;
    uint64_t last_thread = 0;
    for (size_t row = span.first; row < span.end; row++) {
        ranks += row == span.first || threads->process[row] != threads->process[row - 1];
        last_thread = PX_MAX(last_thread, thread_at(threads, row));
    }
    size_t bands = last_thread < HEAT_COLUMNS / 2 ? HEAT_ROWS : HEAT_ROWS / 2,
           ranks_per_band = (ranks + bands - 1) / bands;
    for (px_span band = {span.first, span.first}; band.end < span.end;) {
        band.end++;
        if (band.end < span.end &&
            (threads->process[band.end] == threads->process[band.end - 1] || ++seen < ranks_per_band))
            continue;
        put_heat_band(charts, threads, band, last_thread / HEAT_COLUMNS + 1);
        band.first = band.end;
        seen = 0;
    }
}

proffx_status px_charts_add_region(px_charts *charts, const px_evidence *evidence, const px_threads *threads,
                                   size_t row, proffx_error *error) {
    px_region region = px_region_at(evidence->job, row);
    px_span bars = px_find_region(charts->by_thread, &region),
            cells = px_find_region(threads->table, &region);
    for (size_t bar = bars.first; bar < bars.end; bar++)
        put_bar(charts, px_best_buckets(evidence), charts->by_thread, bar);
    /* A flat MPI text report has ranks but no threads. */

    px_threads ranks = {
        evidence->ranks,
        proffx_table_u64(evidence->ranks, proffx_table_find_column(evidence->ranks, "process")),
        NULL,
        evidence->rank_median,
        NULL,
        PROFFX_NO_COLUMN,
        false};
    if (cells.first < cells.end && !threads->indistinct)
        add_heat(charts, threads, cells);
    else
        add_heat(charts, &ranks, px_ranks_of(evidence, row));
    return add_ranks(charts, evidence, row) ? PROFFX_OK : px_no_memory(error);
}

void px_charts_attach(px_charts *charts, proffx_table *report) {
    px_table_add_part(report, charts->breakdown);
    px_table_add_part(report, charts->heat);
    px_table_add_part(report, charts->distribution);
    proffx_table_free(charts->by_thread);
    *charts = (px_charts){0};
}
