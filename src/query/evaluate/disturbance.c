#include "query/evaluate/disturbance.h"

#include "base/memory.h"
#include "catalog/rulebook.h"
#include "stats/statistics.h"

#include <math.h>
#include <string.h>

/* One region in every run. */
typedef struct survey {
    const proffx_cursor *cursor;
    double tolerance;          /* a fraction of the median */
    size_t first[PX_MAX_RUNS]; /* its first row */
    size_t count;              /* of its rows */
    const uint32_t *process;   /* of each */
} survey;

/* Rows of the region, counted from its first. */
typedef struct rank {
    size_t first, end;
} rank;

/* False unless each rank has as many threads in one run as in another. */
static bool locate(survey *state, const px_region *like) {
    for (size_t run = 0; run < state->cursor->profile->run_count; run++) {
        const px_rows *rows = state->cursor->view.rows[run];
        const px_region *region = px_rows_find_region(rows, like);
        if (!region || !region->count || (run && region->count != state->count))
            return false;
        const uint32_t *process = rows->process + region->first;
        if (run && memcmp(process, state->process, state->count * sizeof *process) != 0)
            return false;
        state->first[run] = region->first;
        state->count = region->count;
        state->process = process;
    }
    return true;
}

static bool next_rank(const survey *state, rank *threads) {
    threads->first = threads->end;
    while (threads->end < state->count && state->process[threads->end] == state->process[threads->first])
        threads->end++;
    return threads->first < threads->end;
}

static uint64_t largest(const survey *state, size_t run, rank threads, int column) {
    const px_rows *rows = state->cursor->view.rows[run];
    uint64_t most = 0;
    for (size_t row = state->first[run] + threads.first; row < state->first[run] + threads.end; row++)
        most = PX_MAX(most, rows->columns[column][row]);
    return most;
}

static bool has_values(const survey *state, size_t run, rank threads, int column) {
    const uint32_t *missing = state->cursor->view.rows[run]->missing;
    for (size_t i = threads.first; missing && column != PX_NO_COLUMN && i < threads.end; i++)
        if (missing[state->first[run] + i] >> column & 1)
            return false;
    return column != PX_NO_COLUMN;
}

static bool calls_agree(const survey *state, rank threads) {
    uint64_t calls = largest(state, 0, threads, PX_CALLS_COLUMN);
    for (size_t run = 1; run < state->cursor->profile->run_count; run++)
        if (largest(state, run, threads, PX_CALLS_COLUMN) != calls)
            return false;
    return true;
}

/* Returns how many runs timed the rank. */
static size_t times_of(const survey *state, rank threads, double *times) {
    size_t count = 0;
    for (size_t run = 0; run < state->cursor->profile->run_count; run++) {
        const px_header *header = &state->cursor->profile->runs[run].input.header;
        if (has_values(state, run, threads, header->time_column))
            times[count++] =
                (double)largest(state, run, threads, header->time_column) / header->ticks_per_second;
    }
    return count;
}

static bool strays(const survey *state, rank threads) {
    double times[PX_MAX_RUNS];
    size_t count = times_of(state, threads, times);
    double median = px_median(times, count);
    for (size_t i = 0; i < count; i++)
        if (fabs(times[i] - median) > state->tolerance * median)
            return true;
    return false;
}

/* A run that did other work is not disturbed: its counts belong to its own time. */
static bool is_disturbed(survey *state, const px_region *region) {
    bool alike = locate(state, region), disturbed = false;
    for (rank threads = {0}; alike && next_rank(state, &threads);) {
        alike = calls_agree(state, threads);
        disturbed = disturbed || strays(state, threads);
    }
    return alike && disturbed;
}

static proffx_status read_tolerance(survey *state, proffx_error *error) {
    px_rulebook rules;
    proffx_status status = px_rulebook_load(&rules, error);
    if (status == PROFFX_OK)
        state->tolerance =
            px_rulebook_limits(&rules, state->cursor->profile->catalog.family.name).disturbed_percent / 100;
    px_rulebook_clear(&rules);
    return status;
}

proffx_status px_find_disturbed(proffx_cursor *cursor, proffx_error *error) {
    const px_grouping *grouping = &cursor->grouping;
    survey state = {.cursor = cursor};
    PX_TRY(read_tolerance(&state, error));
    for (size_t i = 0; i < grouping->region_count; i++) {
        if (!is_disturbed(&state, &grouping->regions[i]))
            continue;
        if (!cursor->disturbed && !(cursor->disturbed = px_zeroed(grouping->region_count, sizeof(bool))))
            return px_no_memory(error);
        cursor->disturbed[i] = true;
    }
    return PROFFX_OK;
}
