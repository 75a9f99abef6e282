/* Answers from counter runs. */
#include "query/evaluate/provider.h"

#include "base/memory.h"
#include "profile/mpi.h"
#include "query/bind/needs.h"
#include "query/evaluate/caveats.h"
#include "query/evaluate/members.h"
#include "query/evaluate/mpi_values.h"

#include <string.h>

static proffx_level finest_level(const proffx_profile *profile) {
    return px_adds_threads(profile) ? PROFFX_LEVEL_PROCESS : PROFFX_LEVEL_THREAD;
}

/* An event that several runs measured appears again as NAME@RUN, so that an export loses nothing. */
static bool add_own_names(const px_binder *binder, proffx_level level, px_strings *names) {
    const proffx_profile *profile = binder->profile;
    bool sound = true;
    (void)level;
    for (size_t r = 0; r < profile->run_count; r++) {
        const px_run *run = &profile->runs[r];
        for (int i = 1; i < run->input.header.column_count; i++) {
            char name[128];
            const char *event = profile->catalog.symbols[run->symbols[i]].name;
            bool again = px_strings_find(names, event, strlen(event)) != PX_NONE;
            snprintf(name, sizeof name, again ? "%s@%u" : "%s", event, run->number);
            sound &= px_strings_add_text(names, name) != PX_NONE;
        }
    }
    return sound;
}

/* These show whether runs, or the threads of a CMG, can be compared. */
static uint32_t calls_and_time(const proffx_cursor *cursor, size_t run) {
    return 1u << PX_CALLS_COLUMN | 1u << PX_MAX(cursor->profile->runs[run].input.header.time_column, 0);
}

static void find_needed_columns(const proffx_cursor *cursor, uint32_t *columns) {
    px_input_spec spec;
    bool any = false;
    for (size_t next = 0; px_next_input(cursor, &next, &spec); any = true) {
        columns[spec.run] |= calls_and_time(cursor, spec.run);
        if (spec.part == PX_PART_COUNTERS)
            columns[spec.run] |= 1u << PX_MAX(spec.column, 0);
    }
    for (size_t run = 0; run < cursor->profile->run_count && px_minds_disturbance(cursor); run++)
        columns[run] |= calls_and_time(cursor, run);
    if (!any || cursor->level == PROFFX_LEVEL_CMG || cursor->level == PROFFX_LEVEL_NODE)
        columns[0] |= 1u << PX_CALLS_COLUMN;
}

/* The clock is that of the fastest thread in any region, so that it does not depend on the selection. */
static bool needs_every_region(const proffx_cursor *cursor) {
    px_input_spec spec;
    for (size_t next = 0; px_next_input(cursor, &next, &spec);)
        if (spec.reduction == PX_FASTEST)
            return true;
    return false;
}

static proffx_status load(proffx_cursor *cursor, bool everything, const proffx_query *query,
                          proffx_error *error) {
    uint32_t columns[PX_MAX_RUNS] = {0};
    find_needed_columns(cursor, columns);
    cursor->view.accepts_mismatch = query->accepts_mismatch;
    px_wish_mpi_inputs(cursor, query, &cursor->view.mpi_wish);
    PX_TRY(px_view_load(&cursor->view, cursor->profile, everything ? NULL : columns,
                        needs_every_region(cursor) ? NULL : &query->regions, error));
    return px_view_load_mpi(&cursor->view, cursor->profile, error);
}

static proffx_status group(proffx_cursor *cursor, const proffx_query *query, proffx_error *error) {
    return px_group_members(&cursor->grouping, &cursor->view, cursor->profile->run_count, query, error);
}

static bool annotate(proffx_cursor *cursor, const proffx_query *query) {
    if (cursor->grouping.uneven)
        px_table_warn(
            cursor->notes, PX_W_unlike_rows,
            "the runs differ in their regions, processes or threads: a figure covers only what its own run "
            "has, and one that combines unlike runs is missing; 'proffx check' shows where");
    if (cursor->grouping.count == 0)
        px_table_warn(cursor->notes, PX_W_nothing_selected,
                      "the selected processes and threads never entered the selected regions");
    return cursor->attached || px_note_caveats(cursor, query);
}

/* Replaces the binder's terse reason by what to measure, where measuring would help. */
static proffx_status explain_lack(const px_binder *binder, const char *name, proffx_error *error) {
    proffx_error reason = *error;
    uint32_t runs = 0;
    if (binder->profile->undecoded)
        return px_fail(
            error, PROFFX_ERROR_LACKING,
            "'%.100s' cannot be given, since the chip is not certain and its events are not decoded; "
            "'proffx list counters' shows the columns by slot and code, and --cpu names the chip",
            name);
    PX_TRY(px_needed_runs_of(binder, name, &runs, error));
    if (runs == 0)
        return px_fail(error, PROFFX_ERROR_LACKING, "'%.100s' cannot be given: %s", name, reason.message);
    px_buffer files = {0}, numbers = {0};
    const char *tool = px_tool_of(binder->profile);
    px_name_run_files(binder->profile, runs, &files);
    px_name_run_numbers(runs, &numbers);
    const px_symbol *symbol = px_binder_find(binder, px_split_run(name).name);
    px_error_set(
        error, PROFFX_ERROR_LACKING, NULL, 0,
        "'%.100s' needs run%s %s, which these files lack: measure %s ('proffx plan --cpu %s%s%s %.100s'"
        "%s prints the commands)",
        name, runs & (runs - 1) ? "s" : "", px_buffer_text(&numbers), px_buffer_text(&files),
        binder->profile->catalog.chip ? binder->profile->catalog.chip->name
                                      : binder->profile->catalog.family.name,
        tool ? " --tool " : "", tool ? tool : "", name,
        symbol && symbol->from_user ? ", with the same -e or --metrics," : "");
    px_buffer_clear(&files);
    px_buffer_clear(&numbers);
    return PROFFX_ERROR_LACKING;
}

static proffx_status name_needs(const px_binder *binder, const char *name, const px_symbol *symbol,
                                px_buffer *needs, proffx_error *error) {
    uint32_t runs = 0;
    proffx_status status =
        binder->profile->undecoded ? PROFFX_OK : px_needed_runs_of(binder, name, &runs, NULL);
    if (status == PROFFX_ERROR_MEMORY)
        return px_no_memory(error);
    px_name_run_files(binder->profile, runs, needs);
    if (status == PROFFX_ERROR_LACKING && symbol && symbol->code != PX_NONE &&
        binder->profile->catalog.family.run_count)
        px_buffer_printf(needs, px_tool_of(binder->profile) ? "-e r%04x" : "-Hevent_raw=0x%04x",
                         symbol->code);
    else if (runs == 0)
        px_buffer_put(needs, binder->profile->undecoded ? "a known chip" : "another event set");
    return PROFFX_OK;
}

const px_provider px_counter_provider = {
    .finest_level = finest_level,
    .add_own_names = add_own_names,
    .feeds_cpu_metrics = true,
    .load = load,
    .group = group,
    .annotate = annotate,
    .fill = px_reduce,
    .explain_lack = explain_lack,
    .name_needs = name_needs,
    .least_region_names = "processes,threads,calls",
};
