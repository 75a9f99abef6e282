/* Answers from the figures of a text report. */
#include "query/evaluate/provider.h"

#include "query/bind/builtins.h"
#include "query/bind/figures.h"
#include "query/evaluate/mpi_values.h"
#include "query/evaluate/printed.h"

#include <math.h>

static proffx_level finest_level(const proffx_profile *profile) {
    const px_printed *printed = px_profile_printed(profile);
    return printed->known[PROFFX_LEVEL_THREAD]    ? PROFFX_LEVEL_THREAD
           : printed->known[PROFFX_LEVEL_PROCESS] ? PROFFX_LEVEL_PROCESS
                                                  : PROFFX_LEVEL_APPLICATION;
}

static bool add_own_names(const px_binder *binder, proffx_level level, px_strings *names) {
    const px_catalog *catalog = &binder->profile->catalog;
    uint32_t known = level <= PROFFX_LEVEL_THREAD ? px_profile_printed(binder->profile)->known[level] : 0;
    bool sound = true;
    for (size_t i = 0; i < catalog->figure_count; i++) {
        const px_reported *figure = &catalog->figures[i];
        if (known >> px_figure_of(figure) & 1 && px_binder_figure(binder, figure->name))
            sound &= px_strings_add_text(names, figure->name) != PX_NONE;
    }
    return sound;
}

/* A report is read whole when it is opened, so the view only gathers the warnings. */
static proffx_status load(proffx_cursor *cursor, bool everything, const proffx_query *query,
                          proffx_error *error) {
    (void)everything;
    return px_view_load(&cursor->view, cursor->profile, NULL, &query->regions, error);
}

static proffx_status group(proffx_cursor *cursor, const proffx_query *query, proffx_error *error) {
    return px_printed_group(&cursor->grouping, px_profile_printed(cursor->profile), query, error);
}

static void fill(px_reducer *reducer, const px_step *step, size_t count, px_register *out) {
    const px_figures *rows = px_profile_printed(reducer->profile)->figures;
    int field = px_input_spec_of(step).column;
    for (size_t i = 0; i < count; i++) {
        const px_figures *row = &rows[reducer->grouping->picked[reducer->first_row + i]];
        bool absent = step->real ? isnan(row->reals[field]) : row->counts[field] == PX_NO_COUNT;
        out->missing[i] = absent ? PX_MISSING_NOT_PRINTED : 0;
        if (step->real)
            out->reals[i] = absent ? 0 : row->reals[field];
        else
            out->integers[i] = absent ? 0 : row->counts[field];
    }
}

static void warn_of_uneven_times(const px_printed *printed, const px_grouping *grouping,
                                 proffx_table *table) {
    px_buffer names = {0};
    for (size_t i = 0; i < grouping->count && names.length < 200; i++) {
        const px_figures *row = &printed->figures[grouping->picked[i]];
        if (row->reals[PX_FIGURE_ELAPSED] > 1.05 * row->reals[PX_FIGURE_ELAPSED_MEAN]) {
            px_buffer_comma(&names);
            px_buffer_printf(&names, "%.100s", printed->regions[row->region].name);
        }
    }
    if (names.length)
        px_table_warn(
            table, PX_W_rates_added,
            "in %s the slowest process takes over 5 %% longer than the mean; a throughput adds each "
            "process's own rate, so it is higher than all the work over the slowest one's time",
            px_buffer_text(&names));
    table->failed |= names.failed;
    px_buffer_clear(&names);
}

/* Each flag is set if it is for some figure that the cursor reads. */
static px_reported flags_of_inputs(const proffx_cursor *cursor) {
    const px_catalog *catalog = &cursor->profile->catalog;
    px_reported any = {0};
    px_input_spec spec;
    uint32_t fields = 0;
    for (size_t next = 0; px_next_input(cursor, &next, &spec);)
        fields |= spec.part == PX_PART_PRINTED ? 1u << spec.column : 0;
    for (size_t i = 0; i < catalog->figure_count; i++) {
        const px_reported *figure = &catalog->figures[i];
        bool read = fields >> px_figure_of(figure) & 1;
        any.added_rate |= read && figure->added_rate;
        any.chip_wide |= read && figure->chip_wide;
    }
    return any;
}

static bool annotate(proffx_cursor *cursor, const proffx_query *query) {
    const px_printed *printed = px_profile_printed(cursor->profile);
    const px_grouping *grouping = &cursor->grouping;
    proffx_table *table = cursor->notes;
    px_reported any = flags_of_inputs(cursor);
    (void)query;
    bool averaged = !printed->sampled && grouping->level == PROFFX_LEVEL_APPLICATION;
    px_table_set_text_attribute(table, "values", "reported");
    px_table_warn(table, PX_W_values_reported, "the values are %s%s", px_origin_of_values(printed),
                  averaged ? "; times are its MAX, and totals its AVG times the processes" : "");
    if (averaged && any.added_rate)
        warn_of_uneven_times(printed, grouping, table);
    if (any.chip_wide && grouping->level == PROFFX_LEVEL_THREAD && printed->threaded && !printed->modern)
        px_table_warn(table, PX_W_traffic_of_chip, "memory traffic is the whole chip's, booked to thread 0");
    px_note_mpi_caveats(cursor);
    if (grouping->count == 0)
        px_table_warn(table, PX_W_nothing_selected, "the report prints no such rows");
    return !table->failed;
}

static proffx_status explain_lack(const px_binder *binder, const char *name, proffx_error *error) {
    if (px_profile_printed(binder->profile)->samples.sampler != PX_BY_FIPP)
        return px_fail(
            error, PROFFX_ERROR_LACKING,
            "'%.100s' needs counters, which samples do not give; 'proffx record' and perf stat count them",
            name);
    return px_fail(error, PROFFX_ERROR_LACKING,
                   "'%.100s' needs a figure that this text report does not print; 'proffx list metrics' "
                   "shows what it gives, and the rest needs the counters that fapppx -tcsv writes",
                   name);
}

static proffx_status name_needs(const px_binder *binder, const char *name, const px_symbol *symbol,
                                px_buffer *needs, proffx_error *error) {
    bool raw = px_profile_printed(binder->profile)->samples.sampler != PX_BY_FIPP;
    px_buffer_put(needs, raw                               ? "counters (proffx record)"
                         : symbol || px_find_builtin(name) ? "counters (fapppx -tcsv)"
                                                           : "a report that prints it");
    return needs->failed ? px_no_memory(error) : PROFFX_OK;
}

const px_provider px_printed_provider = {
    .finest_level = finest_level,
    .add_own_names = add_own_names,
    .load = load,
    .group = group,
    .annotate = annotate,
    .fill = fill,
    .explain_lack = explain_lack,
    .name_needs = name_needs,
    .least_region_names = "processes,threads,elapsed_time",
    .explain_warns = true,
};
