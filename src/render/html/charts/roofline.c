/* Each region's rate against its arithmetic intensity, under the job's roofs. */
#include "render/html/charts/charts.h"

#include "base/memory.h"
#include "base/text.h"
#include "render/html/colors.h"
#include "render/html/plot.h"
#include "table/parts_plot.h"

#include <math.h>
#include <string.h>

enum { MOST_DOTS = 200, MOST_LABELS = 12, LONGEST_LABEL = 32, WIDTH = 640, HEIGHT = 380, LINE = 13 };

#define LETTER 6.4

typedef struct box {
    double x, y, width, height;
} box;

typedef struct roofline {
    px_plot plot;
    const proffx_table *report, *points;
    px_slice roofs;
    size_t rows;                                /* of the report, that may get a dot */
    double ceiling, slope;                      /* the highest of each */
    box taken[2 * MOST_DOTS + MOST_LABELS + 8]; /* by marks and labels */
    size_t taken_count;
} roofline;

typedef struct spot {
    double x, y;
} spot;

static double rate_of(const roofline *chart, size_t row) {
    return px_get_number(chart->report, PX_REPORT.gflops, row);
}

static bool has_dot(const roofline *chart, size_t row) {
    return !isnan(rate_of(chart, row)) &&
           !isnan(px_get_number(chart->report, PX_REPORT.memory_throughput, row));
}

static bool is_off_scale(const roofline *chart, size_t row) {
    return isnan(px_get_number(chart->points, PX_ROOF_POINTS.intensity, row));
}

static spot spot_at(const roofline *chart, double intensity, double gflops) {
    return (spot){px_plot_x(&chart->plot, intensity), px_plot_y(&chart->plot, gflops)};
}

/* Without operations, or without memory traffic, a region sits at the edge, clear of the ticks. */
static spot dot_of(const roofline *chart, size_t row) {
    const px_plot *plot = &chart->plot;
    double gflops = rate_of(chart, row);
    if (!is_off_scale(chart, row))
        return spot_at(chart, px_get_number(chart->points, PX_ROOF_POINTS.intensity, row), gflops);
    spot edge = spot_at(chart, gflops > 0 ? plot->x.high : plot->x.low, fmax(gflops, plot->y.low));
    return gflops > 0 ? edge : (spot){edge.x + 9, edge.y - 9};
}

static void widen(px_axis *axis, double value, double room) {
    axis->low = fmin(axis->low, value / room);
    axis->high = fmax(axis->high, value * room);
}

/* There is room for a label along each slope and each ceiling. */
static void lay_out(roofline *chart, px_out *out) {
    const proffx_table *roof = px_get_part(chart->report, &PX_ROOF.schema);
    double lowest = px_get_number(roof, PX_ROOF.gflops, 0),
           memory = px_get_number(roof, PX_ROOF.memory_throughput, 0);
    px_axis x = {lowest / chart->slope / 15, chart->ceiling / memory * 6, true, false,
                 "arithmetic intensity [flop/B]"};
    px_axis y = {lowest / 20, chart->ceiling * 1.5, true, false, "performance [GFLOP/s]"};
    for (size_t row = 0; row < chart->rows; row++) {
        if (is_off_scale(chart, row))
            continue;
        widen(&x, px_get_number(chart->points, PX_ROOF_POINTS.intensity, row), 1.2);
        widen(&x, px_get_number(chart->points, PX_ROOF_POINTS.l2_intensity, row), 1.2);
        widen(&y, rate_of(chart, row), 1.3);
    }
    chart->plot = (px_plot){out, x, y, WIDTH, HEIGHT};
}

static void take(roofline *chart, box room) {
    if (chart->taken_count < PX_COUNT(chart->taken))
        chart->taken[chart->taken_count++] = room;
}

static bool is_free(const roofline *chart, box room) {
    for (const box *other = chart->taken; other < chart->taken + chart->taken_count; other++)
        if (room.x < other->x + other->width && other->x < room.x + room.width &&
            room.y < other->y + other->height && other->y < room.y + room.height)
            return false;
    spot low = spot_at(chart, chart->plot.x.low, chart->plot.y.low);
    return room.x > low.x && room.x + room.width < WIDTH && room.y > 0 && room.y + room.height < low.y;
}

static double text_width(const char *text) {
    return LETTER * (double)px_text_width(text, strlen(text));
}

static void draw_ceiling(roofline *chart, size_t roof) {
    double gflops = px_get_number(chart->roofs.table, PX_ROOFS.gflops, roof);
    spot from = spot_at(chart, gflops / chart->slope, gflops),
         to = spot_at(chart, chart->plot.x.high, gflops);
    char label[96];
    snprintf(label, sizeof label, "%s %s GFLOP/s", px_get_text(chart->roofs.table, PX_ROOFS.name, roof),
             px_rounded(gflops, 4).text);
    px_svg_line(chart->plot.out, from.x, from.y, to.x, to.y, "roof");
    /* Over many decades, the next ceiling leaves no room above this one. */
    bool below =
        roof == 0 && gflops < chart->ceiling && from.y - px_plot_y(&chart->plot, 2 * gflops) < LINE + 3;
    double y = to.y + (below ? LINE : -4);
    px_svg_label(chart->plot.out, to.x - 3, y, "end", label);
    take(chart, (box){to.x - text_width(label), y - 10, text_width(label), LINE});
}

/* The sustained rate lies just under the peak, so of the two labels one goes above and one below. */
static void label_slope(roofline *chart, size_t roof, spot from, spot to, bool below) {
    double angle = atan2(to.y - from.y, to.x - from.x), offset = below ? 12 : -5;
    char label[96];
    snprintf(label, sizeof label, "%s %s GB/s", px_get_text(chart->roofs.table, PX_ROOFS.name, roof),
             px_rounded(px_get_number(chart->roofs.table, PX_ROOFS.throughput, roof), 4).text);
    px_buffer_printf(&chart->plot.out->text, "<g transform=\"translate(%s %s) rotate(%s)\">",
                     px_fixed(to.x, 1).text, px_fixed(to.y, 1).text, px_fixed(angle * 180 / M_PI, 1).text);
    px_svg_label(chart->plot.out, -34, offset, "end", label);
    px_buffer_put(&chart->plot.out->text, "</g>\n");
}

/* Up to the highest ceiling; its label ends under the lowest. */
static void draw_slope(roofline *chart, size_t roof) {
    const char *name = px_get_text(chart->roofs.table, PX_ROOFS.name, roof);
    double slope = px_get_number(chart->roofs.table, PX_ROOFS.throughput, roof),
           lowest = px_get_number(chart->roofs.table, PX_ROOFS.gflops, 0),
           start = fmax(chart->plot.x.low, chart->plot.y.low / slope);
    spot from = spot_at(chart, start, start * slope),
         to = spot_at(chart, chart->ceiling / slope, chart->ceiling);
    bool sustained = strcmp(name, PX_SUSTAINED_ROOF) == 0;
    px_svg_line(chart->plot.out, from.x, from.y, to.x, to.y,
                sustained                       ? "guide"
                : strcmp(name, PX_L2_ROOF) == 0 ? "axis"
                                                : "roof");
    label_slope(chart, roof, from, spot_at(chart, lowest / slope, lowest), sustained);
}

static void say_dot(px_buffer *tip, const roofline *chart, size_t row, px_number_column intensity) {
    px_region_title(tip, chart->report, row);
    px_buffer_printf(tip, ": %s GFLOP/s at %s flop/B", px_rounded(rate_of(chart, row), 4).text,
                     px_rounded(px_get_number(chart->points, intensity, row), 3).text);
}

/* The roof of L2 holds for the bytes from L2, so the region has a second mark at that intensity. */
static void draw_l2_mark(roofline *chart, size_t row) {
    double intensity = px_get_number(chart->points, PX_ROOF_POINTS.l2_intensity, row);
    if (isnan(intensity) || is_off_scale(chart, row))
        return;
    spot at = spot_at(chart, intensity, rate_of(chart, row)), dot = dot_of(chart, row);
    px_buffer tip = {0};
    say_dot(&tip, chart, row, PX_ROOF_POINTS.l2_intensity);
    px_buffer_put(&tip, " of L2 traffic");
    if (fabs(at.x - dot.x) > 8)
        px_svg_line(chart->plot.out, at.x, at.y, dot.x + copysign(5, at.x - dot.x), dot.y, "axis");
    px_svg_box(chart->plot.out, at.x - 3, at.y - 3, 6, 6, "#222", &tip);
    take(chart, (box){fmin(at.x, dot.x) - 6, at.y - 4, fabs(at.x - dot.x) + 12, 8});
}

static void draw_dot(roofline *chart, size_t row) {
    const char *bound = px_get_text(chart->report, PX_REPORT.bound, row);
    spot at = dot_of(chart, row);
    px_buffer tip = {0};
    say_dot(&tip, chart, row, PX_ROOF_POINTS.intensity);
    px_buffer_printf(&tip, "; bound: %s", bound);
    px_svg_dot(chart->plot.out, at.x, at.y, px_group_color(bound), &tip);
    take(chart, (box){at.x - 5, at.y - 5, 10, 10});
}

/* Tries right and left of the dot, then further and further below and above. */
static void place_label(roofline *chart, spot dot, const char *text) {
    double width = text_width(text);
    for (int i = 0; i < 60; i++) {
        int lines = (i / 2 + 1) / 2 * (i / 2 % 2 ? 1 : -1);
        double x = dot.x + (i % 2 ? -9 : 9), y = dot.y + lines * LINE;
        box room = {i % 2 ? x - width : x, y - 6, width, 12};
        if (!is_free(chart, room))
            continue;
        if (lines)
            px_svg_line(chart->plot.out, dot.x + (i % 2 ? -3 : 3), dot.y + (lines > 0 ? 4 : -4), x, y,
                        "axis");
        px_svg_label(chart->plot.out, x, y + 4, i % 2 ? "end" : "start", text);
        take(chart, room);
        return;
    }
}

static void label_dot(roofline *chart, size_t row) {
    px_buffer title = {0};
    char cut[LONGEST_LABEL + 8], label[LONGEST_LABEL + 32];
    px_region_title(&title, chart->report, row);
    size_t length = px_text_make_printable(cut, sizeof cut, px_buffer_text(&title));
    snprintf(label, sizeof label, "%s%s%s", cut, length < title.length ? "..." : "",
             is_off_scale(chart, row) ? " (off the scale)" : "");
    place_label(chart, dot_of(chart, row), label);
    px_out_release(chart->plot.out, &title);
}

/* In the top left corner, which is above every roof. */
static void draw_key(roofline *chart) {
    spot at = spot_at(chart, chart->plot.x.low, chart->plot.y.high);
    px_svg_label(chart->plot.out, at.x + 8, at.y + 15, "start", "\u25cf by memory traffic");
    px_svg_label(chart->plot.out, at.x + 8, at.y + 15 + LINE, "start", "\u25a0 by L2 traffic");
    take(chart, (box){at.x, at.y, 140, 34});
}

static void for_each_dot(roofline *chart, size_t rows, void (*draw)(roofline *chart, size_t row)) {
    for (size_t row = 0; row < PX_MIN(rows, chart->rows); row++)
        if (has_dot(chart, row))
            draw(chart, row);
}

static void begin(roofline *chart) {
    size_t left_off = proffx_table_row_count(chart->report);
    char caption[96] = "Roofline of the job";
    for (size_t row = 0; row < chart->rows; row++)
        left_off -= has_dot(chart, row);
    if (left_off)
        snprintf(caption, sizeof caption, "Roofline of the job; regions left off: %zu", left_off);
    px_plot_begin(&chart->plot, caption);
}

void px_chart_roofline(px_out *out, const proffx_table *report) {
    roofline chart = {.report = report,
                      .points = px_get_part(report, &PX_ROOF_POINTS.schema),
                      .roofs = px_whole(px_get_part(report, &PX_ROOFS.schema)),
                      .rows = PX_MIN(proffx_table_row_count(report), MOST_DOTS)};
    if (!px_slice_size(chart.roofs))
        return;
    chart.ceiling = px_slice_max(chart.roofs, PX_ROOFS.gflops);
    chart.slope = px_slice_max(chart.roofs, PX_ROOFS.throughput);
    lay_out(&chart, out);
    begin(&chart);
    for (size_t roof = chart.roofs.end; roof-- > 0;)
        (isnan(px_get_number(chart.roofs.table, PX_ROOFS.gflops, roof)) ? draw_slope : draw_ceiling)(&chart,
                                                                                                     roof);
    if (px_slice_max(px_whole(chart.points), PX_ROOF_POINTS.l2_intensity) > 0)
        draw_key(&chart);
    for_each_dot(&chart, MOST_DOTS, draw_dot);
    for_each_dot(&chart, MOST_DOTS, draw_l2_mark);
    for_each_dot(&chart, MOST_LABELS, label_dot);
    px_svg_end(out);
}
