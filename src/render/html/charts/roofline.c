/* Each region's rate against its arithmetic intensity, under the job's peaks. */
#include "render/html/charts/charts.h"

#include "base/memory.h"
#include "render/html/colors.h"
#include "render/html/plot.h"

#include <math.h>

enum { MOST_DOTS = 200, MOST_LABELS = 12 };

typedef struct roofline {
    px_plot plot;
    const proffx_table *report, *points;
    double flop_peak, memory_peak, ridge;
    double top_peak, top_ridge;   /* NaN if all is double precision */
    double taken[MOST_LABELS][2]; /* where the labels are */
    size_t dots;
} roofline;

typedef struct point {
    double intensity, gflops;
} point;

/* NaN for a region that is off the scale. */
static point point_of(const roofline *chart, size_t row) {
    double intensity = px_get_number(chart->points, PX_ROOF_POINTS.intensity, row);
    return (point){intensity, isnan(intensity) ? NAN : px_get_number(chart->report, PX_REPORT.gflops, row)};
}

static px_plot plot_for(px_out *out, const roofline *chart, size_t rows) {
    px_axis x = {chart->ridge / 10, fmax(chart->ridge, chart->top_ridge) * 3, true, false,
                 "arithmetic intensity [flop/B]"};
    px_axis y = {chart->flop_peak / 10, fmax(chart->flop_peak, chart->top_peak) * 1.5, true, false,
                 "GFLOP/s"};
    for (size_t row = 0; row < rows; row++) {
        point at = point_of(chart, row);
        x.low = fmin(x.low, at.intensity / 1.2);
        x.high = fmax(x.high, at.intensity * 1.2);
        y.low = fmin(y.low, at.gflops / 1.5);
        y.high = fmax(y.high, at.gflops * 1.2);
    }
    return (px_plot){out, x, y, 620, 320};
}

/* The slope goes on to the peak of narrower types. */
static void draw_top(const roofline *chart) {
    const px_plot *plot = &chart->plot;
    double ridge = px_plot_x(plot, chart->top_ridge), top = px_plot_y(plot, chart->top_peak),
           right = px_plot_x(plot, plot->x.high);
    char label[128];
    px_svg_line(plot->out, px_plot_x(plot, chart->ridge), px_plot_y(plot, chart->flop_peak), ridge, top,
                "roof");
    px_svg_line(plot->out, ridge, top, right, top, "roof");
    snprintf(label, sizeof label, "%s GFLOP/s with single or half", px_rounded(chart->top_peak, 4).text);
    px_svg_label(plot->out, right, top - 5, "end", label);
}

static void draw_roof(const roofline *chart) {
    const px_plot *plot = &chart->plot;
    double ridge = px_plot_x(plot, chart->ridge), top = px_plot_y(plot, chart->flop_peak),
           right = px_plot_x(plot, plot->x.high);
    double start = fmax(plot->x.low, plot->y.low / chart->memory_peak);
    char label[128];
    px_svg_line(plot->out, px_plot_x(plot, start), px_plot_y(plot, start * chart->memory_peak), ridge, top,
                "roof");
    px_svg_line(plot->out, ridge, top, right, top, "roof");
    bool topped = !isnan(chart->top_peak);
    if (topped)
        draw_top(chart);
    snprintf(label, sizeof label, "%s GFLOP/s%s", px_rounded(chart->flop_peak, 4).text,
             topped ? " in double" : "");
    px_svg_label(plot->out, right, top + (topped ? 14 : -5), "end", label);
    snprintf(label, sizeof label, "%s GB/s", px_rounded(chart->memory_peak, 4).text);
    px_svg_label(plot->out, ridge - 24, top + 2, "end", label);
}

/* A label moves up until it is clear of the earlier ones. */
static double place_label(roofline *chart, double x, double y) {
    for (size_t i = 0; i < chart->dots; i++) {
        if (fabs(chart->taken[i][0] - x) < 110 && fabs(chart->taken[i][1] - y) < 11.5) {
            y = chart->taken[i][1] - 12;
            i = SIZE_MAX;
        }
    }
    chart->taken[chart->dots][0] = x;
    return chart->taken[chart->dots][1] = y;
}

static void label_dot(roofline *chart, size_t row, double x, double y) {
    const px_plot *plot = &chart->plot;
    bool leftward = x > plot->width - 150;
    px_buffer title = {0};
    px_region_title(&title, chart->report, row);
    px_buffer_put(&title, isnan(point_of(chart, row).gflops) ? " (off the scale)" : "");
    y = place_label(chart, x, fmin(y + 4, px_plot_y(plot, plot->y.low) - 5));
    px_svg_label(plot->out, x + (leftward ? -9 : 9), y, leftward ? "end" : "start", px_buffer_text(&title));
    px_out_release(plot->out, &title);
}

/* Without operations, or without memory traffic, a region sits on the edge. */
static point on_edge(const px_plot *plot, double gflops) {
    return gflops > 0 ? (point){plot->x.high, fmax(gflops, plot->y.low)} : (point){plot->x.low, plot->y.low};
}

static void draw_dot(roofline *chart, size_t row) {
    const char *bound = px_get_text(chart->report, PX_REPORT.bound, row);
    double gflops = px_get_number(chart->report, PX_REPORT.gflops, row);
    point at = point_of(chart, row);
    px_buffer tip = {0};
    px_region_title(&tip, chart->report, row);
    px_buffer_printf(&tip, ": %s GFLOP/s at %s flop/B; bound: %s", px_rounded(gflops, 4).text,
                     px_rounded(at.intensity, 3).text, bound);
    at = isnan(at.gflops) ? on_edge(&chart->plot, gflops) : at;
    double x = px_plot_x(&chart->plot, at.intensity), y = px_plot_y(&chart->plot, at.gflops);
    px_svg_dot(chart->plot.out, x, y, px_group_color(bound), &tip);
    if (chart->dots < MOST_LABELS)
        label_dot(chart, row, x, y);
    chart->dots++;
}

static bool has_rates(const proffx_table *report, size_t row) {
    return !isnan(px_get_number(report, PX_REPORT.gflops, row)) &&
           !isnan(px_get_number(report, PX_REPORT.memory_throughput, row));
}

void px_chart_roofline(px_out *out, const proffx_table *report) {
    const proffx_table *roof = px_get_part(report, &PX_ROOF.schema);
    size_t regions = proffx_table_row_count(report), rows = PX_MIN(regions, MOST_DOTS);
    roofline chart = {.report = report,
                      .points = px_get_part(report, &PX_ROOF_POINTS.schema),
                      .flop_peak = px_get_number(roof, PX_ROOF.gflops, 0),
                      .memory_peak = px_get_number(roof, PX_ROOF.memory_throughput, 0),
                      .ridge = px_get_number(roof, PX_ROOF.ridge, 0),
                      .top_peak = px_get_number(roof, PX_ROOF.top_gflops, 0),
                      .top_ridge = px_get_number(roof, PX_ROOF.top_ridge, 0)};
    if (!(chart.ridge > 0))
        return;
    chart.plot = plot_for(out, &chart, rows);
    px_plot_begin(&chart.plot, "Roofline: peak flop rate and peak memory bandwidth of the job");
    draw_roof(&chart);
    for (size_t row = 0; row < rows; row++)
        if (has_rates(report, row))
            draw_dot(&chart, row);
    px_svg_end(out);
    if (chart.dots < regions)
        px_buffer_printf(&out->text, "<p class=\"muted\">Regions left off the roofline: %zu.</p>\n",
                         regions - chart.dots);
}
