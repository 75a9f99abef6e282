/* plot: the figures of one chart. The report of each profile, or their comparison, goes along to be drawn. */
#include "answers/compare/compare.h"
#include "base/memory.h"
#include "plot/frame.h"
#include "table/parts_compare.h"
#include "table/parts_page.h"
#include "table/parts_plot.h"
#include "table/rows.h"

#include <math.h>
#include <string.h>

typedef struct plotter {
    proffx_chart chart;
    const char *const *paths;
    const proffx_profile *const *profiles; /* NULL if the paths are to be opened */
    size_t count;
    const proffx_options *options;
    const proffx_query *query;
    proffx_table *plot, *sources, *list;
    const char *axes[2]; /* the columns of the chart `compare` */
    const char *profile; /* the one whose rows are being added */
} plotter;

/* `from` has the row's keys. A missing value gives no row. */
static void add_value(const plotter *state, const proffx_table *from, size_t row, const char *name,
                      double value, const char *unit) {
    proffx_table *plot = state->plot;
    if (isnan(value))
        return;
    px_add_row(plot);
    px_set_text(plot, PX_PLOT.profile, state->profile);
    if (*px_get_text(from, PX_REGION.region, row))
        px_set_text(plot, PX_PLOT.region, px_get_text(from, PX_REGION.region, row));
    px_set_real(plot, PX_PLOT.region_number, px_get_number(from, PX_REGION.region_number, row));
    px_set_real(
        plot, PX_PLOT.process,
        fmin(px_get_number(from, PX_PLOT.process, row), px_get_number(from, PX_HEAT.first_process, row)));
    px_set_real(
        plot, PX_PLOT.thread,
        fmin(px_get_number(from, PX_PLOT.thread, row), px_get_number(from, PX_HEAT.first_thread, row)));
    px_set_text(plot, PX_PLOT.name, name);
    px_set_real(plot, PX_PLOT.value, value);
    px_set_text(plot, PX_PLOT.unit, unit);
}

/* Every real number in that row of `values`. */
static void add_reals(const plotter *state, const proffx_table *from, const proffx_table *values,
                      size_t row) {
    for (size_t i = 0; i < proffx_table_column_count(values); i++)
        if (values->columns[i].type == PROFFX_TYPE_F64)
            add_value(state, from, row, values->columns[i].name, proffx_table_number(values, i, row),
                      values->columns[i].unit);
}

static void add_part(const plotter *state, const proffx_table *part) {
    for (size_t row = 0; row < proffx_table_row_count(part); row++)
        add_reals(state, part, part, row);
}

static void add_accounting(const plotter *state, const proffx_table *report) {
    const proffx_table *threads = px_get_part(report, &PX_THREAD_ROWS.schema),
                       *breakdown = px_get_part(report, &PX_BREAKDOWN.schema);
    bool chosen = proffx_table_find_part(report, PX_THREAD_ROWS.schema.kind);
    if (proffx_table_row_count(breakdown))
        add_part(state, chosen || proffx_table_row_count(threads) ? threads : breakdown);
}

/* A roof has no region. */
static void add_roofs(const plotter *state, const proffx_table *roofs, size_t row) {
    for (size_t i = 0; i < PX_ROOF_COUNT; i++)
        add_value(state, roofs, row, px_roof_at(i).name, px_get_number(roofs, px_roof_at(i).column, row),
                  px_roof_at(i).unit);
}

static void add_roofline(const plotter *state, const proffx_table *report) {
    const proffx_table *points = px_get_part(report, &PX_ROOF_POINTS.schema),
                       *roofs = px_get_part(report, &PX_ROOFS.schema);
    size_t before = proffx_table_row_count(state->plot);
    for (size_t row = 0; roofs->row_count && row < report->row_count; row++) {
        if (isnan(px_get_number(report, PX_REPORT.memory_throughput, row)))
            continue;
        add_value(state, report, row, PX_REPORT.gflops.name, px_get_number(report, PX_REPORT.gflops, row),
                  "GFLOP/s");
        add_reals(state, report, points, row);
    }
    if (proffx_table_row_count(state->plot) > before)
        add_roofs(state, roofs, 0);
}

static void add_mix(const plotter *state, const proffx_table *report) {
    const proffx_table *mix = px_get_part(report, &PX_MIX.schema);
    for (size_t row = 0; row < proffx_table_row_count(mix); row++)
        add_value(state, mix, row, px_get_text(mix, PX_MIX.name, row),
                  px_get_number(mix, PX_MIX.percent, row), "%");
}

static bool has_two_of_a_region(const proffx_table *part) {
    for (size_t row = 1; row < proffx_table_row_count(part); row++)
        if (px_compare_row_regions(part, row - 1, part, row) == 0)
            return true;
    return false;
}

static void add_balance(const plotter *state, const proffx_table *report) {
    const proffx_table *heat = px_get_part(report, &PX_HEAT.schema),
                       *samples = px_get_part(report, &PX_RANK_SAMPLES.schema);
    if (has_two_of_a_region(heat))
        add_part(state, heat);
    if (proffx_table_row_count(samples) > 1)
        add_part(state, samples);
}

static const struct {
    const char *name, *needs;
    void (*add)(const plotter *state, const proffx_table *report);
} charts[] = {
    [PROFFX_CHART_ACCOUNTING] = {"accounting", "cycle accounting, from the runs that 'proffx plan' lists",
                                 add_accounting},
    [PROFFX_CHART_ROOFLINE] = {"roofline",
                               "counts of flop and of memory traffic, and the chip's peak of each, from the "
                               "runs that 'proffx plan' lists",
                               add_roofline},
    [PROFFX_CHART_MIX] = {"mix", "counts of instructions by kind, from the runs that 'proffx plan' lists",
                          add_mix},
    [PROFFX_CHART_BALANCE] =
        {"balance", "the times of two or more ranks, or threads whose work can be told from their waiting",
         add_balance},
    [PROFFX_CHART_COMPARE] = {"compare", "a value for each axis", NULL},
};

static proffx_status check_rows(const plotter *state, size_t before, size_t profile, proffx_error *error) {
    if (!px_table_is_sound(state->plot))
        return px_no_memory(error);
    if (state->plot->row_count > before)
        return PROFFX_OK;
    return px_fail(error, PROFFX_ERROR_LACKING, "%s: cannot plot its %s, which needs %s",
                   state->paths[profile], charts[state->chart].name, charts[state->chart].needs);
}

/* A picture travels without the report that would have said these. */
static void pass_on_doubts(const plotter *state, const proffx_table *report) {
    const proffx_table *findings = px_get_part(report, &PX_FINDINGS.schema);
    const char *name = state->count > 1 ? state->profile : "", *colon = *name ? ": " : "";
    size_t doubts = 0;
    for (size_t i = 0; i < proffx_table_warning_count(report); i++)
        px_table_warn(state->plot, report->warnings.items[i].code, "%s%s%s", name, colon,
                      proffx_table_warning(report, i));
    for (size_t row = 0; row < proffx_table_row_count(findings); row++)
        doubts += strcmp(px_get_text(findings, PX_FINDINGS.severity, row), "info") != 0;
    if (doubts)
        px_table_warn(state->plot, PX_W_figures_doubted,
                      "%s%s'proffx check' doubts these figures (findings: %zu)", name, colon, doubts);
    if (report->row_count > PX_MOST_PLOTTED_REGIONS && state->chart != PROFFX_CHART_ROOFLINE)
        px_table_warn(state->plot, PX_W_regions_undrawn,
                      "%s%sat most %d of the %zu regions are drawn; -r chooses others", name, colon,
                      PX_MOST_PLOTTED_REGIONS, report->row_count);
}

static proffx_status ask_report(const plotter *state, size_t profile, proffx_table **report,
                                proffx_error *error) {
    unsigned flags = state->chart == PROFFX_CHART_ACCOUNTING ? PROFFX_DETAILS : 0;
    proffx_profile *opened;
    if (state->profiles)
        return proffx_report(state->profiles[profile], state->query, flags, report, error);
    PX_TRY(proffx_profile_open_paths(&state->paths[profile], 1, state->options, &opened, error));
    proffx_status status = proffx_report(opened, state->query, flags, report, error);
    proffx_profile_free(opened);
    return status;
}

static proffx_status add_profile(plotter *state, size_t profile, proffx_error *error) {
    proffx_table *report;
    size_t before = proffx_table_row_count(state->plot);
    PX_TRY(ask_report(state, profile, &report, error));
    state->profile = px_get_text(state->list, PX_PROFILES.profile, profile);
    charts[state->chart].add(state, report);
    pass_on_doubts(state, report);
    px_add_row(state->sources);
    px_set_text(state->sources, PX_SOURCES.profile, state->profile);
    px_table_add_part(state->sources, report);
    return check_rows(state, before, profile, error);
}

static void add_compared_row(const plotter *state, const proffx_table *compared, size_t row) {
    const proffx_table *drawn = px_get_part(compared, &PX_COMPARED.schema);
    double intensity = px_get_number(drawn, PX_COMPARED.intensity, row);
    if (state->chart == PROFFX_CHART_COMPARE) {
        for (size_t axis = PROFFX_AXIS_X; axis <= PROFFX_AXIS_Y; axis++)
            add_value(
                state, compared, row, state->axes[axis],
                px_get_number(compared, (px_number_column){state->axes[axis]}, row),
                proffx_table_column_unit(compared, proffx_table_find_column(compared, state->axes[axis])));
    } else if (state->chart == PROFFX_CHART_ACCOUNTING) {
        for (size_t i = 0; i < PX_BREAKDOWN_GROUPS; i++)
            add_value(state, compared, row, px_breakdown_group(i).name,
                      px_get_number(drawn, px_breakdown_group(i), row), "s");
    } else if (intensity > 0 && px_get_number(drawn, PX_COMPARED.double_roof, row) > 0) {
        add_value(state, compared, row, PX_COMPARE.gflops.name,
                  px_get_number(compared, PX_COMPARE.gflops, row), "GFLOP/s");
        add_value(state, compared, row, PX_COMPARED.intensity.name, intensity, "flop/B");
        add_value(state, compared, row, PX_COMPARED.l2_intensity.name,
                  px_get_number(drawn, PX_COMPARED.l2_intensity, row), "flop/B");
    }
}

static proffx_status add_compared(plotter *state, const proffx_table *compared, size_t profile,
                                  proffx_error *error) {
    const proffx_table *drawn = px_get_part(compared, &PX_COMPARED.schema);
    size_t before = proffx_table_row_count(state->plot), last = 0;
    state->profile = px_get_text(state->list, PX_PROFILES.profile, profile);
    for (size_t row = 0; row < compared->row_count; row++)
        if (px_get_number(drawn, PX_COMPARED.given, row) == (double)profile)
            add_compared_row(state, compared, last = row);
    if (state->chart == PROFFX_CHART_ROOFLINE && proffx_table_row_count(state->plot) > before)
        add_roofs(state, drawn, last);
    return check_rows(state, before, profile, error);
}

static proffx_status add_comparison(plotter *state, proffx_error *error) {
    proffx_table *compared;
    proffx_status status = PROFFX_OK;
    PX_TRY(state->profiles ? px_compare_profiles(state->list, state->profiles, state->query, &compared, error)
                           : proffx_compare(state->paths, state->count, state->options, state->query, 0,
                                            &compared, error));
    if (state->chart == PROFFX_CHART_COMPARE)
        status = px_choose_axes(compared, state->query, state->axes, error);
    for (size_t i = 0; status == PROFFX_OK && i < state->count; i++)
        status = add_compared(state, compared, i, error);
    px_table_warn_all(state->plot, &compared->warnings);
    px_table_add_part(state->sources, compared);
    return status;
}

static proffx_status check_request(const plotter *state, proffx_error *error) {
    if ((size_t)state->chart >= PX_COUNT(charts))
        return px_fail(error, PROFFX_ERROR_ARGUMENT, "there is no such chart");
    if (state->count == 0)
        return px_fail(error, PROFFX_ERROR_ARGUMENT, "there is no profile to plot");
    if ((state->query->processes.count || state->query->threads.count) &&
        (state->chart != PROFFX_CHART_ACCOUNTING || state->count > 1))
        return px_fail(error, PROFFX_ERROR_ARGUMENT,
                       "ranks and threads can be chosen only for the accounting of one profile");
    if (state->query->groups.count || state->query->limit)
        return px_fail(error, PROFFX_ERROR_ARGUMENT, "a plot takes no groups and no limit");
    return px_check_axes(state->chart, state->count, state->query, error);
}

static proffx_status build(plotter *state, proffx_error *error) {
    PX_TRY(check_request(state, error));
    PX_TRY(proffx_compare_list(state->paths, state->count, state->query, &state->list, error));
    px_table_set_text_attribute(state->plot, PX_PLOT_CHART, charts[state->chart].name);
    if (state->chart == PROFFX_CHART_COMPARE ||
        (state->count > 1 &&
         (state->chart == PROFFX_CHART_ACCOUNTING || state->chart == PROFFX_CHART_ROOFLINE)))
        return add_comparison(state, error);
    for (size_t i = 0; i < state->count; i++)
        PX_TRY(add_profile(state, i, error));
    return PROFFX_OK;
}

static proffx_status answer(plotter state, proffx_table **table, proffx_error *error) {
    state.query = px_query_or_default(state.query);
    state.plot = px_table_of(&PX_PLOT.schema, 0);
    state.sources = px_table_of(&PX_SOURCES.schema, 0);
    proffx_status status = build(&state, error);
    proffx_table_free(state.list);
    px_add_frame(state.plot, state.query, state.axes);
    px_table_add_unpublished(state.plot, state.sources);
    return px_table_finish(state.plot, status, table, error);
}

proffx_status proffx_plot(proffx_chart chart, const char *const *paths, size_t count,
                          const proffx_options *options, const proffx_query *query, proffx_table **table,
                          proffx_error *error) {
    return answer(
        (plotter){.chart = chart, .paths = paths, .count = count, .options = options, .query = query}, table,
        error);
}

proffx_status proffx_plot_profiles(proffx_chart chart, const proffx_profile *const *profiles,
                                   const char *const *names, size_t count, const proffx_query *query,
                                   proffx_table **table, proffx_error *error) {
    return answer(
        (plotter){.chart = chart, .paths = names, .profiles = profiles, .count = count, .query = query},
        table, error);
}
