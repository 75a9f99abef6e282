#include "formats/perf/stat_runs.h"

#include "base/number.h"
#include "base/text.h"
#include "formats/perf/events.h"

#include <string.h>

/* Some of a block's events, as the columns of a run. */
typedef struct piece {
    px_job *job;
    const px_source *source;
    const px_stat_block *block;
    px_header header;
    uint32_t
        events[PX_MAX_COLUMNS]; /* of each column; PX_NONE for the calls, and for a time that no event gave */
    uint32_t duration, cycles;  /* the latest such events, which a piece without its own borrows */
    bool timed_last;            /* one of its own came after a count of the hardware */
    proffx_error *error;
} piece;

/* Beside the same event in all modes, that of user mode needs a name of its own. */
static px_heading heading_of(const px_stat_block *block, uint32_t event) {
    const char *spelt = block->events[event].spelt;
    px_heading heading = px_perf_heading(spelt);
    for (size_t i = 0; px_perf_is_user_only(spelt) && i < block->event_count; i++)
        if (!px_perf_is_user_only(block->events[i].spelt) &&
            strcmp(px_perf_heading(block->events[i].spelt).name, heading.name) == 0) {
            memcpy(heading.name + strlen(heading.name), "_u", sizeof "_u");
            heading.code = PX_NONE;
            break;
        }
    return heading;
}

static int column_named(const px_header *header, const char *name) {
    for (int i = 0; i < header->column_count; i++)
        if (px_text_equal_nocase(header->headings[i].name, name))
            return i;
    return PX_NO_COLUMN;
}

static void add_column(piece *part, px_heading heading, uint32_t event) {
    part->events[part->header.column_count] = event;
    part->header.headings[part->header.column_count++] = heading;
}

static void begin(piece *part) {
    part->header = (px_header){.ticks_per_second = 1e9, .time_column = PX_STAT_TIME_COLUMN};
    part->timed_last = false;
    add_column(part, px_perf_heading("call_count"), PX_NONE);
    add_column(part, px_perf_heading(PX_PERF_DURATION), PX_NONE);
}

static const px_stat_cell *cell_at(const px_stat_block *block, uint32_t event, size_t owner) {
    uint32_t index = px_map_get(&block->cell_of, px_pair(event, (uint32_t)owner));
    return index == PX_NONE ? NULL : &block->cells[index];
}

/* The event comes first: with -r it is of the same repeat as the counts. */
static uint64_t time_of(const piece *part) {
    uint64_t ns = 0;
    for (size_t owner = 0; part->duration != PX_NONE && owner < part->block->owner_count; owner++) {
        const px_stat_cell *cell = cell_at(part->block, part->duration, owner);
        ns = cell ? PX_MAX(ns, cell->count) : ns;
    }
    return ns ? ns : part->block->elapsed_ns;
}

static px_values values_of(const piece *part, size_t first, size_t end, uint64_t ns) {
    px_values values = {
        .counts = {1, ns}, .missing = ns ? 0 : 1u << PX_STAT_TIME_COLUMN, .line = part->block->line};
    for (int column = PX_STAT_TIME_COLUMN + 1; column < part->header.column_count; column++) {
        bool counted = false, lost = false;
        for (size_t owner = first; owner < end; owner++) {
            const px_stat_cell *cell = cell_at(part->block, part->events[column], owner);
            counted |= cell && cell->counted;
            lost |= !cell || cell->lost ||
                    __builtin_add_overflow(values.counts[column], cell->count, &values.counts[column]);
        }
        if (lost || !counted)
            values.missing |= 1u << column, values.counts[column] = 0;
    }
    return values;
}

static bool has_run(const px_stat_block *block, size_t owner) {
    for (uint32_t event = 0; event < block->event_count; event++) {
        const px_stat_cell *cell = cell_at(block, event, owner);
        if (cell && (cell->counted || cell->lost) &&
            !px_text_starts(block->events[event].spelt, PX_PERF_DURATION))
            return true;
    }
    return false;
}

static px_stat_owner owner_of_rows(const px_stat_block *block) {
    return block->wide ? PX_STAT_ALL : block->owner;
}

static int compare_ids(const void *a, const void *b) {
    return PX_ORDER(((const px_stat_row *)a)->id, ((const px_stat_row *)b)->id);
}

static proffx_status add_rows(const piece *part, px_stored_run *run, uint32_t rank) {
    const px_stat_block *block = part->block;
    bool summed = owner_of_rows(block) == PX_STAT_ALL;
    px_stat_run *own = run->details;
    size_t first = own ? own->count : 0, needed = first + (summed ? 1 : block->owner_count);
    size_t capacity = own && needed <= own->capacity ? own->capacity : PX_MAX(needed, 2 * first);
    if (!(own = realloc(own, sizeof *own + capacity * sizeof *own->rows)))
        return px_no_memory(part->error);
    *own = (px_stat_run){owner_of_rows(block), rank != PX_NONE, first, capacity};
    run->details = own;
    uint64_t ns = time_of(part);
    for (size_t owner = 0; owner < needed - first; owner++)
        if (summed || has_run(block, owner))
            own->rows[own->count++] =
                (px_stat_row){own->ranked ? rank : 0, block->ids[owner],
                              values_of(part, owner, summed ? block->owner_count : owner + 1, ns)};
    px_sort(own->rows + first, own->count - first, sizeof *own->rows, compare_ids);
    return own->count > first
               ? PROFFX_OK
               : px_fail_at(part->error, PROFFX_ERROR_INPUT, part->source->name, block->line,
                            "no thread ran while perf stat counted; measure while the program works");
}

/* As in pa1.rank12.csv. */
static uint32_t rank_in_name(const char *path) {
    const char *at = strstr(px_base_name(path), "rank");
    uint64_t rank;
    at = at ? at + strlen("rank") + (at[strlen("rank")] && strchr("._-=", at[strlen("rank")])) : "";
    return !px_parse_count(at, strspn(at, "0123456789"), &rank) && rank <= PX_MAX_ID ? (uint32_t)rank
                                                                                     : PX_NONE;
}

static px_stored_run *find_alike(const piece *part) {
    for (px_stored_run *run = part->job->runs; run != part->job->runs + part->job->run_count; run++) {
        bool alike = run->header.column_count == part->header.column_count;
        for (int i = 0; alike && i < part->header.column_count; i++)
            alike = strcmp(run->header.headings[i].name, part->header.headings[i].name) == 0;
        if (alike)
            return run;
    }
    return NULL;
}

static proffx_status check_joins(const piece *part, const px_stored_run *run, uint32_t rank) {
    const px_stat_run *own = run->details;
    bool repeats = !own->ranked || rank == PX_NONE || own->rows[own->count - 1].process == rank ||
                   own->rows->process == rank;
    if (!repeats && own->owner == owner_of_rows(part->block))
        return PROFFX_OK;
    return px_fail_at(
        part->error, PROFFX_ERROR_INPUT, part->source->name, part->block->line,
        "counts the same events as %s%s, and repeats are never merged. Compare files with 'proffx compare', "
        "or if they are of ranks, name them like pa1.rank0.csv",
        run->sources == part->source ? "an earlier part of " : "", run->sources->name);
}

static bool warn_of_estimates(const piece *part, px_messages *warnings) {
    bool estimated = false;
    for (int i = PX_STAT_TIME_COLUMN + 1; i < part->header.column_count; i++)
        estimated |= part->block->events[part->events[i]].least_percent < 100;
    return (!estimated ||
            px_warn(
                warnings, PX_W_multiplexed,
                "events were multiplexed, so their counts are estimates, which are sound only for a steady "
                "run of 10 s or more; count fewer events at once")) &&
           (!part->block->repeated ||
            px_warn(warnings, PX_W_stat_repeats,
                    "with -r, some versions of perf stat print the counts of the last repeat and not their "
                    "mean%s",
                    part->duration != PX_NONE
                        ? ""
                        : "; count duration_time too, so that rates have the time of that repeat")) &&
           (time_of(part) || px_warn(warnings, PX_W_no_time,
                                     "perf stat -x and -j print no time, so times and rates are missing; add "
                                     "duration_time to its events"));
}

static proffx_status start_run(piece *part, px_stored_run **run) {
    PX_TRY(px_job_add_run(part->job, &(px_files){(px_source *)part->source, 1, 1}, run, part->error));
    (*run)->header = part->header;
    (*run)->header.cycles_column = column_named(&part->header, PX_PERF_CYCLES);
    (*run)->header.measured_time = *part->block->date ? strdup(part->block->date) : NULL;
    return (*run)->header.measured_time || !*part->block->date ? PROFFX_OK : px_no_memory(part->error);
}

static proffx_status finish(piece *part) {
    uint32_t rank = rank_in_name(part->source->name);
    if (column_named(&part->header, PX_PERF_CYCLES) == PX_NO_COLUMN && part->cycles != PX_NONE)
        add_column(part, px_perf_heading(PX_PERF_CYCLES), part->cycles);
    px_stored_run *run = find_alike(part);
    PX_TRY(run ? check_joins(part, run, rank) : start_run(part, &run));
    PX_TRY(add_rows(part, run, rank));
    return warn_of_estimates(part, &run->header.warnings) ? PROFFX_OK : px_no_memory(part->error);
}

static uint32_t first_event(const px_stat_block *block, const char *name) {
    for (uint32_t event = 0; event < block->event_count; event++)
        if (strcmp(heading_of(block, event).name, name) == 0)
            return event;
    return PX_NONE;
}

/* An event that comes again starts another group, or another execution whose output was appended. If the time
 * or the cycles came last, nothing shows where that began. */
static proffx_status take_event(piece *part, uint32_t event) {
    px_heading heading = heading_of(part->block, event);
    bool duration = strcmp(heading.name, PX_PERF_DURATION) == 0,
         cycles = strcmp(heading.name, PX_PERF_CYCLES) == 0;
    bool again = duration ? part->events[PX_STAT_TIME_COLUMN] != PX_NONE
                          : column_named(&part->header, heading.name) != PX_NO_COLUMN;
    bool first = strcmp(heading.name, heading_of(part->block, 0).name) == 0;
    if (again && !first && part->timed_last && part->block->events[event].least_percent == 100)
        return px_fail_at(
            part->error, PROFFX_ERROR_INPUT, part->source->name, part->block->line,
            "%s is counted twice, as if outputs were joined; write each with perf stat -o FILE --append",
            heading.name);
    if (again || (part->header.column_count >= PX_MAX_COLUMNS - 1 && !duration && !cycles)) {
        PX_TRY(finish(part));
        begin(part);
    }
    part->timed_last |= (duration || cycles) &&
                        part->header.column_count >
                            PX_STAT_TIME_COLUMN + 1 + (column_named(&part->header, PX_PERF_CYCLES) >= 0);
    part->cycles = cycles ? event : part->cycles;
    if (duration)
        part->events[PX_STAT_TIME_COLUMN] = part->duration = event;
    else
        add_column(part, heading, event);
    return PROFFX_OK;
}

proffx_status px_stat_add_block(px_job *job, const px_source *source, const px_stat_block *block,
                                proffx_error *error) {
    piece part = {job,
                  source,
                  block,
                  .duration = first_event(block, PX_PERF_DURATION),
                  .cycles = first_event(block, PX_PERF_CYCLES),
                  .error = error};
    begin(&part);
    for (uint32_t event = 0; event < block->event_count; event++)
        PX_TRY(take_event(&part, event));
    return finish(&part);
}
