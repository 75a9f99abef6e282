/* Cycle accounting as a stack for each thread, beside its bars of busy time. */
#include "render/charts/charts.h"

#include "base/memory.h"
#include "render/charts/colors.h"
#include "render/charts/plot.h"
#include "render/threads.h"
#include "render/words/names.h"

#include <math.h>
#include <string.h>

#define LEAST_PERCENT 0.05
#define WIDE_LABEL 72.0
#define STACK_LEFT 0.07
#define BUSY_WIDTH 0.085

enum { PLOT_WIDTH = 690, LEGEND_WIDTH = 186, LEAST_HEIGHT = 320, KEY_STEP = 14, FEWEST_PLACES = 6 };

typedef struct chart {
    px_plot plot;
    px_slice view, legend;
    size_t buckets, units; /* the legend starts with so many of each */
} chart;

static size_t count_with(px_slice legend, px_text_column role) {
    size_t count = 0;
    for (size_t row = legend.first; row < legend.end; row++)
        count += *px_get_text(legend.table, role, row) != '\0';
    return count;
}

static const char *name_at(const chart *c, size_t figure) {
    return px_get_text(c->legend.table, PX_LEGEND.name, figure);
}

static double percent_at(const chart *c, size_t figure, size_t row) {
    return px_get_number(c->view.table, (px_number_column){name_at(c, figure)}, row);
}

static double height_of(const chart *c, size_t figure, size_t row) {
    bool of_all = strcmp(px_get_text(c->legend.table, PX_LEGEND.busy, figure), PX_MEMORY_UNIT) == 0;
    return fmax(percent_at(c, figure, row), 0) / 100 *
           px_get_number(c->view.table, of_all ? PX_THREAD_ROWS.elapsed_median : PX_THREAD_ROWS.counted_time,
                         row);
}

/* Over all views, so that they share one scale. */
static double tallest(const chart *c, px_slice threads) {
    double most = px_slice_max(threads, PX_THREAD_ROWS.elapsed_median);
    for (size_t row = threads.first; row < threads.end; row++) {
        double stack = 0;
        for (size_t figure = 0; figure < c->buckets + c->units; figure++) {
            stack += figure < c->buckets ? height_of(c, figure, row) : 0;
            most = fmax(most, fmax(stack, height_of(c, figure, row)));
        }
    }
    return most;
}

static px_color color_of(const chart *c, size_t figure) {
    return figure < c->buckets ? px_bucket_color(c->legend, PX_LEGEND.bound, figure)
                               : px_shade(PX_BUSY, figure - c->buckets, c->units);
}

static void draw_figure(const chart *c, size_t figure, size_t row, double left, double right, double below) {
    px_buffer tip = {0};
    double percent = percent_at(c, figure, row), height = height_of(c, figure, row);
    if (!(percent >= LEAST_PERCENT) || isnan(height))
        return;
    px_buffer_printf(&tip, "%s: %s %%", name_at(c, figure), px_fixed(percent, 2).text);
    px_plot_bar(&c->plot, left, right, below, below + height, color_of(c, figure).text, &tip);
}

static void draw_thread(const chart *c, size_t row) {
    double place = (double)(row - c->view.first), below = 0;
    double right = place + 1 - STACK_LEFT - BUSY_WIDTH * (double)c->units,
           time = px_plot_y(&c->plot, px_get_number(c->view.table, PX_THREAD_ROWS.elapsed_median, row));
    for (size_t figure = 0; figure < c->buckets; figure++) {
        draw_figure(c, figure, row, place + STACK_LEFT, right - 0.02, below);
        below += height_of(c, figure, row);
    }
    for (size_t unit = 0; unit < c->units; unit++)
        draw_figure(c, c->buckets + unit, row, right + BUSY_WIDTH * (double)unit,
                    right + BUSY_WIDTH * ((double)unit + 0.85), 0);
    px_svg_line(c->plot.out, px_plot_x(&c->plot, place + 0.03), time, px_plot_x(&c->plot, place + 0.97), time,
                "axis");
    px_plot_label_bar(&c->plot, row - c->view.first,
                      px_fixed(px_get_number(c->view.table, PX_THREAD_ROWS.thread, row), 0).text);
}

static void label_rank(const chart *c, size_t first, size_t end) {
    double left = px_plot_x(&c->plot, (double)(first - c->view.first)),
           right = px_plot_x(&c->plot, (double)(end - c->view.first)), y = px_plot_y(&c->plot, 0) + 19;
    char label[2 * PX_NUMBER_SIZE];
    snprintf(label, sizeof label, "rank %s",
             px_fixed(px_get_number(c->view.table, PX_THREAD_ROWS.process, first), 0).text);
    if (right - left < WIDE_LABEL && first == c->view.first)
        px_svg_label(c->plot.out, left - 2, y + 13, "end", "rank");
    px_svg_line(c->plot.out, left + 4, y, right - 4, y, "axis");
    px_svg_label(c->plot.out, (left + right) / 2, y + 13, "middle",
                 label + (right - left < WIDE_LABEL ? strlen("rank ") : 0));
}

static void draw_key(const chart *c, size_t figure, double y) {
    const char *unit = px_get_text(c->legend.table, PX_LEGEND.busy, figure);
    px_buffer words = {0}, tip = {0};
    px_say_name(&words, *unit ? unit : name_at(c, figure));
    px_buffer_put(&words, strcmp(unit, PX_MEMORY_UNIT) == 0 ? " of the CMG" : "");
    px_buffer_printf(&tip, "%s: %s", name_at(c, figure),
                     px_get_text(c->legend.table, PX_LEGEND.description, figure));
    px_svg_group(c->plot.out, &tip);
    px_svg_key(c->plot.out, PLOT_WIDTH - 4, y, px_buffer_text(&words), color_of(c, figure).text);
    px_svg_end_group(c->plot.out);
    px_out_release(c->plot.out, &words);
}

/* The buckets from the top down, as they lie in the stacks. */
static void draw_legend(const chart *c) {
    double y = 18;
    px_svg_line(c->plot.out, PLOT_WIDTH - 4, y - 4, PLOT_WIDTH + 6, y - 4, "axis");
    px_svg_label(c->plot.out, PLOT_WIDTH + 9, y, "start", "The thread's time");
    for (size_t figure = c->buckets; figure-- > 0;)
        draw_key(c, figure, y += KEY_STEP);
    px_svg_label(c->plot.out, PLOT_WIDTH - 4, y += KEY_STEP + 8, "start",
                 c->units ? "Busy time, left to right:" : "No counters of busy time");
    for (size_t unit = 0; unit < c->units; unit++)
        draw_key(c, c->buckets + unit, y += KEY_STEP);
}

static bool is_disturbed(px_slice findings) {
    for (size_t row = findings.first; row < findings.end; row++)
        if (strcmp(px_get_text(findings.table, PX_FINDINGS.kind, row), "disturbed_run") == 0)
            return true;
    return false;
}

static void begin(chart *c, const px_section *section, px_slice threads) {
    px_buffer caption = {0};
    c->plot.x = (px_axis){0, (double)PX_MAX(px_slice_size(c->view), FEWEST_PLACES), false, true, ""};
    c->plot.y = (px_axis){0, tallest(c, threads), false, false, "time [s]"};
    c->plot.width = PLOT_WIDTH;
    c->plot.height = fmax(LEAST_HEIGHT, KEY_STEP * (double)(c->buckets + c->units) + 52);
    px_buffer_put(&caption, "Cycle accounting per thread, as measured: ");
    px_say_view(&caption, c->view);
    if (is_disturbed(px_section_findings(section)))
        px_buffer_put(&caption, "; disturbed runs may distort these stacks");
    px_plot_begin_beside(&c->plot, px_buffer_text(&caption), LEGEND_WIDTH);
    px_out_release(c->plot.out, &caption);
    px_svg_label(c->plot.out, px_plot_x(&c->plot, 0) - 2, px_plot_y(&c->plot, 0) + 16, "end", "thread");
}

void px_chart_threads(px_out *out, const px_section *section, px_slice threads, px_slice view) {
    px_slice legend = px_whole(px_get_part(section->report, &PX_LEGEND.schema));
    chart c = {
        {.out = out}, view, legend, count_with(legend, PX_LEGEND.bound), count_with(legend, PX_LEGEND.busy)};
    if (!c.buckets || isnan(px_slice_max(view, (px_number_column){name_at(&c, 0)})))
        return;
    begin(&c, section, threads);
    for (size_t row = view.first; row < view.end; row++)
        draw_thread(&c, row);
    for (size_t row = view.first; row < view.end; row = px_rank_end(view, row))
        label_rank(&c, row, px_rank_end(view, row));
    draw_legend(&c);
    px_svg_end(out);
}
