#include "query/evaluate/caveats.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

typedef enum caveat { WHOLE_CMG, UNLISTED, PARTIAL_CMG, UNLIKE_CALLS, RESCALED, CAVEAT_COUNT } caveat;

/* What one output reads. The runs under a median are left out, since it is meant to meet runs that differ. */
typedef struct reading {
    bool runs[PX_MAX_RUNS], cmg_runs[PX_MAX_RUNS];
    bool largest_runs[PX_MAX_RUNS]; /* those in which it takes the largest of a CMG */
    size_t first_run, run_count;
    bool unlisted;
} reading;

/* Each answer is worked out once per run: 0 not yet, 1 no, 2 yes. */
typedef struct survey {
    const proffx_cursor *cursor;
    bool part_of_cmg, part_of_job;
    uint8_t partial[PX_MAX_RUNS], other_calls[PX_MAX_RUNS], other_cycles[PX_MAX_RUNS];
    size_t calls_run; /* the one that `other_calls` compares with */
} survey;

static void find_reading(const proffx_cursor *cursor, size_t output, bool *live, reading *out) {
    const px_program *program = &cursor->binder.program;
    uint32_t operands[2];
    memset(out, 0, sizeof *out);
    memset(live, 0, program->count * sizeof *live);
    live[cursor->outputs[output].step] = true;
    out->first_run = PX_MAX_RUNS;
    for (const bool *at = live + program->count; (at = memrchr(live, true, (size_t)(at - live))) != NULL;) {
        const px_step *step = &program->steps[at - live];
        for (int k = step->op != PX_OP_MEDIAN ? px_step_operands(step, operands) : 0; k--;)
            live[operands[k]] = true;
        if (step->op != PX_OP_INPUT)
            continue;
        px_input_spec spec = px_input_spec_of(step);
        out->run_count += !out->runs[spec.run];
        out->runs[spec.run] = true;
        out->first_run = PX_MIN(out->first_run, spec.run);
        if (spec.part != PX_PART_COUNTERS || spec.column <= PX_CALLS_COLUMN)
            continue;
        const px_symbol *event =
            &cursor->profile->catalog.symbols[cursor->profile->runs[spec.run].symbols[spec.column]];
        out->cmg_runs[spec.run] |= event->cmg_wide;
        out->largest_runs[spec.run] |= spec.reduction == PX_CMG_LARGEST;
        out->unlisted |= event->unlisted && event->code != PX_NONE;
    }
}

/* A column's sum over a region, or NaN. */
static double region_total(const proffx_cursor *cursor, size_t run, size_t region, int column) {
    const px_rows *rows = cursor->view.rows[run];
    const px_region *found = px_rows_find_region(rows, &cursor->grouping.regions[region]);
    uint64_t total = 0;
    if (!found || column == PX_NO_COLUMN || !rows->columns[column])
        return NAN;
    for (size_t row = found->first; row < (size_t)found->first + found->count; row++)
        total += rows->columns[column][row];
    return (double)total;
}

static bool totals_differ(const proffx_cursor *cursor, size_t a, size_t b, bool of_cycles, double tolerance) {
    const px_run *runs = cursor->profile->runs;
    for (size_t region = 0; a != b && region < cursor->grouping.region_count; region++) {
        double x =
            region_total(cursor, a, region, of_cycles ? runs[a].input.header.cycles_column : PX_CALLS_COLUMN);
        double y =
            region_total(cursor, b, region, of_cycles ? runs[b].input.header.cycles_column : PX_CALLS_COLUMN);
        if (fabs(x - y) > tolerance * y && !px_takes_median(cursor, region))
            return true;
    }
    return false;
}

/* True if, behind some row, neighbours in a CMG spent very different times in the region. */
static bool sees_part_of_cycles(const proffx_cursor *cursor, size_t run) {
    const px_grouping *grouping = &cursor->grouping;
    const px_membership *membership = &grouping->memberships[grouping->shared_with[run]];
    const px_rows *rows = cursor->view.rows[run];
    const uint64_t *times = rows->columns[cursor->profile->runs[run].input.header.time_column];
    for (size_t key = 0; times && rows->site && key < grouping->count; key++) {
        for (uint32_t i = membership->start[key] + 1; i < membership->start[key + 1]; i++) {
            uint32_t a = membership->members[i - 1], b = membership->members[i];
            uint64_t least = PX_MIN(times[a], times[b]);
            if (rows->site[a] == rows->site[b] && least && PX_MAX(times[a], times[b]) - least > least / 4)
                return true;
        }
    }
    return false;
}

static void judge_run(survey *state, const reading *reads, size_t run, bool rescaled, bool *applies) {
    const proffx_cursor *cursor = state->cursor;
    const px_rows *rows = cursor->view.rows[run];
    if (reads->largest_runs[run] && !state->partial[run])
        state->partial[run] = 1 + sees_part_of_cycles(cursor, run);
    if (reads->run_count > 1 && state->calls_run == PX_MAX_RUNS)
        state->calls_run = run;
    if (reads->run_count > 1 && !state->other_calls[run])
        state->other_calls[run] = 1 + totals_differ(cursor, run, state->calls_run, false, 0.01);
    if (rescaled && !state->other_cycles[run])
        state->other_cycles[run] = 1 + totals_differ(cursor, run, 0, true, 0.05);
    applies[WHOLE_CMG] |= reads->cmg_runs[run] && ((state->part_of_cmg && rows->place_count > 1) ||
                                                   (state->part_of_job && rows->shared_sites));
    applies[UNLISTED] |= reads->unlisted && cursor->grouping.level != PROFFX_LEVEL_THREAD &&
                         rows->place_count > 1 && rows->site_count;
    applies[PARTIAL_CMG] |= reads->largest_runs[run] && state->partial[run] == 2;
    applies[UNLIKE_CALLS] |=
        reads->run_count > 1 && state->other_calls[run] != state->other_calls[reads->first_run];
    applies[RESCALED] |= rescaled && state->other_cycles[run] == 2;
}

static void list_name(px_buffer *list, const char *name) {
    if (list->length < 200) {
        px_buffer_comma(list);
        px_buffer_printf(list, "%s%s", name, list->length + strlen(name) >= 200 ? " and more" : "");
    }
}

static bool put_warnings(const survey *state, px_buffer *names) {
    static const char *const texts[CAVEAT_COUNT] = {
        "so each shows its whole CMG's value; do not add them up (--cmg, --node and -A count each CMG once)",
        "the event is not in the catalog and was added over threads; if it is CMG-wide, that is too high",
        "in some region the threads of a CMG spent unequal times, so a CMG-wide count, the largest that one "
        "saw, is "
        "a lower bound there; -T shows what each saw",
        "this combines runs whose call counts differ, so they did different work; 'proffx check' shows where",
        "the share is scaled by the first run's counted time, which is over 5 % from that of the run that "
        "measured "
        "it; --timebase median avoids that"};
    static const px_code codes[CAVEAT_COUNT] = {PX_W_shared_cmg, PX_W_unlisted_event, PX_W_cmg_lower_bound,
                                                PX_W_unlike_calls, PX_W_rescaled_share};
    const char *who =
        state->part_of_cmg ? "the threads of a CMG share its CMG-wide events, " : "ranks share a CMG, ";
    bool sound = true;
    for (size_t i = 0; i < CAVEAT_COUNT; i++) {
        if (names[i].length)
            px_table_warn(state->cursor->notes, codes[i], "%s: %s%s", px_buffer_text(&names[i]),
                          i == WHOLE_CMG ? who : "", texts[i]);
        sound &= !names[i].failed;
        px_buffer_clear(&names[i]);
    }
    return sound;
}

bool px_note_caveats(proffx_cursor *cursor, const proffx_query *query) {
    proffx_level level = cursor->grouping.level;
    survey state = {.cursor = cursor,
                    .part_of_cmg = level == PROFFX_LEVEL_THREAD || query->threads.count,
                    .part_of_job = level == PROFFX_LEVEL_PROCESS || query->processes.count,
                    .calls_run = PX_MAX_RUNS};
    px_buffer names[CAVEAT_COUNT] = {0};
    bool *live = px_array(cursor->binder.program.count, sizeof *live);
    for (size_t o = 0; live && o < cursor->names.count; o++) {
        bool applies[CAVEAT_COUNT] = {0};
        reading reads;
        find_reading(cursor, o, live, &reads);
        bool rescaled =
            cursor->outputs[o].rescaled && query->timebase == PROFFX_TIMEBASE_OWN && reads.runs[0];
        for (size_t run = 0; run < cursor->profile->run_count; run++)
            if (reads.runs[run])
                judge_run(&state, &reads, run, rescaled, applies);
        for (size_t i = 0; i < CAVEAT_COUNT; i++)
            if (applies[i])
                list_name(&names[i], cursor->names.items[o].text);
    }
    bool sound = put_warnings(&state, names) && live;
    free(live);
    return sound;
}

static uint32_t threads_behind(const px_grouping *grouping, size_t run, size_t key) {
    const uint32_t *start = grouping->memberships[grouping->shared_with[run]].start;
    return start[key + 1] - start[key];
}

bool px_withhold_unlike(const proffx_cursor *cursor, proffx_table *piece) {
    const px_grouping *grouping = &cursor->grouping;
    if (!grouping->uneven)
        return true;
    bool *live = px_array(cursor->binder.program.count, sizeof *live);
    for (size_t o = 0; live && o < cursor->names.count; o++) {
        reading reads;
        /* Shares of each run's own cycles stay comparable. */
        if (cursor->outputs[o].cycle_share && cursor->binder.timebase == PROFFX_TIMEBASE_OWN)
            continue;
        find_reading(cursor, o, live, &reads);
        for (size_t run = reads.first_run + 1; run < cursor->profile->run_count; run++)
            for (size_t row = 0, key = cursor->next_row; reads.runs[run] && row < piece->row_count;
                 row++, key++)
                if (threads_behind(grouping, run, key) != threads_behind(grouping, reads.first_run, key))
                    px_table_set_missing(piece, piece->key_count + o, row, PX_MISSING_NO_ROW);
    }
    bool sound = live != NULL;
    free(live);
    return sound;
}
