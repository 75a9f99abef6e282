#include "answers/report/chart_heat.h"

#include "base/memory.h"

enum { ROWS = 48, COLUMNS = 48 };

typedef struct heat_map {
    proffx_table *part;
    const px_summary *summary;
    size_t region;
} heat_map;

/* A cell shows its busiest thread, so that no outlier is averaged away. */
static void put_band(const heat_map *map, const px_thread *first, const px_thread *end,
                     uint32_t threads_per_cell) {
    double most[COLUMNS];
    for (size_t cell = 0; cell < COLUMNS; cell++)
        most[cell] = -1;
    for (const px_thread *each = first; each < end; each++) {
        double *cell = &most[each->id / threads_per_cell];
        *cell = each->work > *cell ? each->work : *cell;
    }
    for (size_t cell = 0; cell < COLUMNS; cell++) {
        if (most[cell] < 0)
            continue;
        px_add_region_row(map->part, map->summary->job, map->region);
        px_set_count(map->part, PX_HEAT.first_process, first->process);
        px_set_count(map->part, PX_HEAT.last_process, end[-1].process);
        px_set_count(map->part, PX_HEAT.first_thread, cell * threads_per_cell);
        px_set_count(map->part, PX_HEAT.last_thread, (cell + 1) * threads_per_cell - 1);
        px_set_real(map->part, PX_HEAT.work, most[cell]);
    }
}

static void put_bands(const heat_map *map, const px_thread *threads, size_t count) {
    size_t ranks = 0, seen = 0;
    uint32_t last_id = 0;
    for (size_t i = 0; i < count; i++) {
        ranks += i == 0 || threads[i].process != threads[i - 1].process;
        last_id = PX_MAX(last_id, threads[i].id);
    }
    size_t bands = last_id < COLUMNS / 2 ? ROWS : ROWS / 2, ranks_per_band = (ranks + bands - 1) / bands;
    for (size_t first = 0, end = 1; end <= count; end++) {
        if (end < count && (threads[end].process == threads[end - 1].process || ++seen < ranks_per_band))
            continue;
        put_band(map, threads + first, threads + end, last_id / COLUMNS + 1);
        first = end;
        seen = 0;
    }
}

/* Where threads cannot be told apart, or a flat MPI text report has none, each rank stands as one thread. */
static bool put_ranks(const heat_map *map) {
    px_span span = px_ranks_of(map->summary, map->region);
    px_thread *ranks = px_array(span.end - span.first, sizeof *ranks);
    if (!ranks)
        return false;
    size_t process = proffx_table_find_column(map->summary->ranks, "process");
    for (size_t i = 0; i < span.end - span.first; i++)
        ranks[i] = (px_thread){
            .process = (uint32_t)proffx_table_number(map->summary->ranks, process, span.first + i),
            .work = map->summary->rank_median[span.first + i]};
    put_bands(map, ranks, span.end - span.first);
    free(ranks);
    return true;
}

bool px_add_heat(proffx_table *part, const px_summary *summary, size_t region) {
    heat_map map = {part, summary, region};
    px_span span = summary->threads.of_region[region];
    if (span.first == span.end || summary->threads.measures[region] == PX_WORK_UNKNOWN)
        return put_ranks(&map);
    put_bands(&map, summary->threads.items + span.first, span.end - span.first);
    return true;
}
