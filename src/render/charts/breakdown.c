/* Cycle accounting as a stack for each thread or rank. */
#include "render/charts/charts.h"

#include "render/charts/colors.h"
#include "render/charts/plot.h"
#include "render/words/names.h"

#include <math.h>

#define LEAST_PERCENT 0.2

static void say_who(px_buffer *text, const proffx_table *table, size_t row) {
    px_buffer_printf(text, "rank %s", px_fixed(px_get_number(table, PX_BREAKDOWN.process, row), 0).text);
    if (!isnan(px_get_number(table, PX_BREAKDOWN.thread, row)))
        px_buffer_printf(text, " thread %s",
                         px_fixed(px_get_number(table, PX_BREAKDOWN.thread, row), 0).text);
}

static void draw_stack(const px_plot *plot, const proffx_table *table, size_t row, double place) {
    double time = px_get_number(table, PX_BREAKDOWN.elapsed_median, row), total = 0, below = 0;
    for (size_t i = 0; i < PX_BREAKDOWN_GROUPS; i++)
        total += fmax(px_get_number(table, px_breakdown_group(i), row), 0);
    for (size_t i = 0; i < PX_BREAKDOWN_GROUPS; i++) {
        px_number_column group = px_breakdown_group(i);
        double percent = px_get_number(table, group, row), above = below + time * percent / total;
        px_buffer tip = {0};
        if (!(percent >= LEAST_PERCENT) || isnan(above))
            continue;
        say_who(&tip, table, row);
        px_buffer_printf(&tip, ": %s %s %%", group.name, px_fixed(percent, 1).text);
        px_plot_bar(plot, place + 0.08, place + 0.92, below, above, px_group_color(group.name), &tip);
        below = above;
    }
}

/* Of threads, only a rank's first has a label. */
static bool label_stack(const px_plot *plot, px_slice bars, size_t row) {
    double rank = px_get_number(bars.table, PX_BREAKDOWN.process, row);
    if (row > bars.first && rank == px_get_number(bars.table, PX_BREAKDOWN.process, row - 1))
        return false;
    px_plot_label_bar(plot, row - bars.first, px_fixed(rank, 0).text);
    return true;
}

static void draw_legend(px_out *out, px_slice breakdown, double x, double y) {
    for (size_t i = 0; i < PX_BREAKDOWN_GROUPS; i++) {
        px_number_column group = px_breakdown_group(i);
        if (!(px_slice_max(breakdown, group) >= LEAST_PERCENT))
            continue;
        px_buffer words = {0};
        px_say_name(&words, group.name);
        px_svg_key(out, x, y, px_buffer_text(&words), px_group_color(group.name));
        x += 28 + 6.5 * (double)words.length;
        px_out_release(out, &words);
    }
}

/* The distribution counts all ranks, of which the bars may be a sample. */
static const char *rank_axis_title(const px_section *section, size_t bars) {
    px_slice bins = px_section_rows(section, &PX_DISTRIBUTION.schema);
    double ranks = 0;
    for (size_t row = bins.first; row < bins.end; row++)
        ranks += px_get_number(bins.table, PX_DISTRIBUTION.processes, row);
    return ranks > (double)bars ? "ranks from the fastest to the slowest: both ends, and quantiles between"
                                : "rank";
}

bool px_breakdown_is_by_thread(const px_section *section) {
    px_slice bars = px_section_rows(section, &PX_BREAKDOWN.schema);
    return px_slice_size(bars) && !isnan(px_get_number(bars.table, PX_BREAKDOWN.thread, bars.first));
}

void px_chart_breakdown(px_out *out, const px_section *section) {
    px_slice breakdown = px_section_rows(section, &PX_BREAKDOWN.schema);
    size_t bars = px_slice_size(breakdown);
    if (bars < 2)
        return;
    bool by_thread = px_breakdown_is_by_thread(section);
    px_axis x = {0, (double)bars, false, true,
                 by_thread ? "threads, by rank" : rank_axis_title(section, bars)};
    px_axis y = {0, px_slice_max(breakdown, PX_BREAKDOWN.elapsed_median) * 1.12, false, false, "time [s]"};
    px_plot plot = {out, x, y, 680, 270};
    px_plot_begin(&plot, by_thread ? "Cycle accounting per thread, as measured"
                                   : "Cycle accounting per rank, as measured");
    for (size_t bar = 0, every = (bars + 12) / 13, next = 0; bar < bars; bar++) {
        draw_stack(&plot, breakdown.table, breakdown.first + bar, (double)bar);
        if (bar >= next && label_stack(&plot, breakdown, breakdown.first + bar))
            next = bar + every;
    }
    draw_legend(out, breakdown, px_plot_x(&plot, 0) + 8, px_plot_y(&plot, plot.y.high) + 12);
    px_svg_end(out);
}
