/* The charts of a report. Each draws nothing where its figures are missing. */
#include "render/html.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

enum { MOST_DOTS = 200, MOST_LABELS = 12 };

static const struct {
    const char *name, *color;
} groups[] = {{"memory", PX_RED},      {"load", PX_RED},       {"cache", PX_ORANGE}, {"execution", PX_BLUE},
              {"frontend", PX_YELLOW}, {"barrier", PX_PURPLE}, {"commit", PX_GREEN}, {"other", PX_GREY}};

const char *px_group_color(const char *group) {
    for (size_t i = 0; i < PX_COUNT(groups); i++)
        if (strcmp(group, groups[i].name) == 0)
            return groups[i].color;
    return PX_GREY;
}

static double largest(px_slice slice, const char *column) {
    double most = NAN;
    for (size_t row = slice.first; row < slice.end; row++)
        most = fmax(most, px_cell(slice.table, column, row));
    return most;
}

typedef struct roof_point {
    double intensity, gflops;
} roof_point;

static roof_point point_of(const proffx_table *report, size_t row) {
    double gflops = px_cell(report, "gflops", row), intensity = px_cell(report, "arithmetic_intensity", row);
    intensity = isnan(intensity) ? gflops / px_cell(report, "memory_throughput", row) : intensity;
    return gflops > 0 && intensity > 0 && isfinite(intensity) ? (roof_point){intensity, gflops}
                                                              : (roof_point){NAN, NAN};
}

/* Where the files give no peak, the achieved rate and its part of the peak do. */
static double peak_of(const proffx_table *report, const char *peak, const char *rate, const char *ratio) {
    double known = largest(px_whole(report), peak), best_ratio = 0;

    if (!isnan(known))
        return known;
    for (size_t row = 0; row < proffx_table_row_count(report); row++) {
        if (!(px_cell(report, ratio, row) > best_ratio))
            continue;
        best_ratio = px_cell(report, ratio, row);
        known = 100 * px_cell(report, rate, row) / best_ratio;
    }
    return known;
}

static void draw_roof(const px_plot *plot, double flop_peak, double memory_peak) {
    double ridge = px_plot_x(plot, flop_peak / memory_peak), top = px_plot_y(plot, flop_peak),
           right = px_plot_x(plot, plot->x.high);
    double start = fmax(plot->x.low, plot->y.low / memory_peak);
    char label[128];
    px_svg_line(plot->out, px_plot_x(plot, start), px_plot_y(plot, start * memory_peak), ridge, top, "roof");
    px_svg_line(plot->out, ridge, top, right, top, "roof");
    snprintf(label, sizeof label, "%s GFLOP/s", px_rounded(flop_peak, 4).text);
    px_svg_label(plot->out, right, top - 5, "end", label);
    snprintf(label, sizeof label, "%s GB/s", px_rounded(memory_peak, 4).text);
    px_svg_label(plot->out, ridge - 24, top + 2, "end", label);
}

/* A label moves up until it is clear of the earlier ones. */
static void label_dot(const px_plot *plot, const proffx_table *report, size_t row, roof_point point,
                      double (*taken)[2], size_t count) {
    double x = px_plot_x(plot, point.intensity),
           y = fmin(px_plot_y(plot, point.gflops) + 4, px_plot_y(plot, plot->y.low) - 5);
    for (size_t i = 0; i < count; i++) {
        if (fabs(taken[i][0] - x) < 110 && fabs(taken[i][1] - y) < 11.5) {
            y = taken[i][1] - 12;
            i = SIZE_MAX;
        }
    }
    taken[count][0] = x;
    taken[count][1] = y;
    px_buffer title = {0};
    px_region_title(&title, report, row);
    px_buffer_put(&title, isnan(point_of(report, row).gflops) ? " (off the scale)" : "");
    bool leftward = x > plot->width - 150;
    px_svg_label(plot->out, x + (leftward ? -9 : 9), y, leftward ? "end" : "start", px_buffer_text(&title));
    plot->out->text.failed |= title.failed;
    px_buffer_clear(&title);
}

void px_chart_roofline(px_out *out, const proffx_table *report) {
    double flop_peak = peak_of(report, "peak_gflops", "gflops", "peak_ratio");
    double memory_peak = peak_of(report, "peak_memory_throughput", "memory_throughput", "memory_peak_ratio");
    double ridge = flop_peak / memory_peak, taken[MOST_LABELS][2];
    size_t rows = PX_MIN(proffx_table_row_count(report), MOST_DOTS), dots = 0, labels = 0;
    px_plot plot = {out,
                    {ridge / 10, ridge * 3, true, false, "arithmetic intensity [flop/B]"},
                    {flop_peak / 10, flop_peak * 1.5, true, false, "GFLOP/s"},
                    620,
                    320};
    for (size_t row = 0; row < rows; row++) {
        roof_point point = point_of(report, row);

        plot.x.low = fmin(plot.x.low, point.intensity / 1.2);
        plot.x.high = fmax(plot.x.high, point.intensity * 1.2);
        plot.y.low = fmin(plot.y.low, point.gflops / 1.5);
        plot.y.high = fmax(plot.y.high, point.gflops * 1.2);
    }
    if (!(ridge > 0) || !isfinite(ridge))
        return;
    px_plot_begin(&plot, "Roofline: double-precision peak and peak memory bandwidth of the job");
    draw_roof(&plot, flop_peak, memory_peak);
    for (size_t row = 0; row < rows; row++) {
        roof_point point = point_of(report, row);
        px_buffer tip = {0};
        double gflops = px_cell(report, "gflops", row);
        if (isnan(gflops) || isnan(px_cell(report, "memory_throughput", row)))
            continue;
        px_region_title(&tip, report, row);
        px_buffer_printf(&tip, ": %s GFLOP/s at %s flop/B; bound: %s", px_rounded(gflops, 4).text,
                         px_rounded(point.intensity, 3).text, px_text_in(report, "bound", row));
        /* Without operations, or without memory traffic, a region sits on the edge. */
        if (isnan(point.gflops))
            point = gflops > 0 ? (roof_point){plot.x.high, fmax(gflops, plot.y.low)}
                               : (roof_point){plot.x.low, plot.y.low};
        dots++;
        px_svg_dot(out, px_plot_x(&plot, point.intensity), px_plot_y(&plot, point.gflops),
                   px_group_color(px_text_in(report, "bound", row)), &tip);
        if (labels < MOST_LABELS)
            label_dot(&plot, report, row, point, taken, labels++);
    }
    px_svg_end(out);
    if (dots < proffx_table_row_count(report))
        px_buffer_printf(&out->text, "<p class=\"muted\">Regions left off the roofline: %zu.</p>\n",
                         proffx_table_row_count(report) - dots);
}

void px_chart_buckets(px_out *out, px_slice accounting) {
    const double left = 120, step = 15, most = fmax(largest(accounting, "percent"), 1);
    double y = 4;
    if (accounting.first == accounting.end)
        return;
    px_svg_begin(out, 360, step * (double)(accounting.end - accounting.first) + 8, "Cycle accounting [%]");
    for (size_t row = accounting.first; row < accounting.end; row++) {
        const proffx_table *table = accounting.table;
        double percent = px_cell(table, "percent", row), width = fmax(percent, 0) / most * 200;
        px_buffer tip = {0};
        px_buffer_printf(&tip, "%s (%s): %s %%, %s s", px_text_in(table, "description", row),
                         px_text_in(table, "group", row), px_fixed(percent, 2).text,
                         px_rounded(px_cell(table, "seconds", row), 3).text);
        px_svg_label(out, left - 6, y + 10, "end", px_text_in(table, "name", row));
        px_svg_box(out, left, y, fmax(width, 0.5), step - 3, px_group_color(px_text_in(table, "group", row)),
                   &tip);
        px_svg_label(out, left + width + 4, y + 10, "start", px_fixed(percent, 1).text);
        y += step;
    }
    px_svg_end(out);
}

static void say_who(px_buffer *text, const proffx_table *table, size_t row) {
    px_buffer_printf(text, "rank %s", px_fixed(px_cell(table, "process", row), 0).text);
    if (!isnan(px_cell(table, "thread", row)))
        px_buffer_printf(text, " thread %s", px_fixed(px_cell(table, "thread", row), 0).text);
}

static void draw_stack(const px_plot *plot, const proffx_table *table, size_t row, double place) {
    double time = px_cell(table, "elapsed_median", row), total = 0, below = 0;
    double x = px_plot_x(plot, place + 0.08), width = px_plot_x(plot, place + 0.92) - x;
    for (size_t g = 0; g < PX_COUNT(groups); g++)
        total += fmax(px_cell(table, groups[g].name, row), 0);
    for (size_t g = 0; g < PX_COUNT(groups); g++) {
        double percent = px_cell(table, groups[g].name, row), above = below + time * percent / total;
        px_buffer tip = {0};
        if (!(percent >= 0.2) || isnan(above))
            continue;
        say_who(&tip, table, row);
        px_buffer_printf(&tip, ": %s %s %%", groups[g].name, px_fixed(percent, 1).text);
        px_svg_box(plot->out, x, px_plot_y(plot, above), width,
                   px_plot_y(plot, below) - px_plot_y(plot, above), groups[g].color, &tip);
        below = above;
    }
}

static void draw_key(px_out *out, double x, double y, const char *name, const char *color) {
    px_svg_box(out, x, y - 9, 10, 10, color, NULL);
    px_svg_label(out, x + 13, y, "start", name);
}

static void draw_legend(px_out *out, px_slice breakdown, double x, double y) {
    for (size_t g = 0; g < PX_COUNT(groups); g++) {
        if (!(largest(breakdown, groups[g].name) >= 0.2))
            continue;
        draw_key(out, x, y, groups[g].name, groups[g].color);
        x += 28 + 6.5 * (double)strlen(groups[g].name);
    }
}

void px_chart_breakdown(px_out *out, px_slice breakdown, double processes) {
    size_t bars = breakdown.end - breakdown.first;
    if (bars < 2)
        return;
    bool by_thread = !isnan(px_cell(breakdown.table, "thread", breakdown.first)),
         sampled = !by_thread && processes > (double)bars;
    px_plot plot = {out,
                    {0, (double)bars, false, true,
                     by_thread ? "rank.thread"
                     : sampled ? "ranks from the fastest to the slowest: both ends, and quantiles between"
                               : "rank"},
                    {0, largest(breakdown, "elapsed_median") * 1.12, false, false, "time [s]"},
                    680,
                    270};
    px_plot_begin(&plot, by_thread ? "Cycle accounting per thread, as measured"
                                   : "Cycle accounting per rank, as measured");
    for (size_t bar = 0, every = (bars + 15) / 16; bar < bars; bar++) {
        char label[2 * PX_NUMBER_SIZE];
        size_t row = breakdown.first + bar;
        draw_stack(&plot, breakdown.table, row, (double)bar);
        snprintf(label, sizeof label, "%s%s%s", px_fixed(px_cell(breakdown.table, "process", row), 0).text,
                 by_thread ? "." : "",
                 by_thread ? px_fixed(px_cell(breakdown.table, "thread", row), 0).text : "");
        if (bar % every == 0)
            px_svg_label(out, px_plot_x(&plot, (double)bar + 0.5), px_plot_y(&plot, 0) + 14, "middle", label);
    }
    draw_legend(out, breakdown, px_plot_x(&plot, 0) + 8, px_plot_y(&plot, plot.y.high) + 12);
    px_svg_end(out);
}

/* One hue from light to dark, which survives colour blindness and grey print. */
static const char *shade(double fraction, char *color, size_t size) {
    fraction = fmin(fmax(fraction, 0), 1);
    snprintf(color, size, "#%02x%02x%02x", (unsigned)(222 - 214 * fraction) & 255,
             (unsigned)(235 - 187 * fraction) & 255, (unsigned)(247 - 140 * fraction) & 255);
    return color;
}

static void say_range(px_buffer *text, const proffx_table *table, const char *first, const char *last,
                      size_t row) {
    px_buffer_put(text, px_fixed(px_cell(table, first, row), 0).text);
    if (px_cell(table, last, row) != px_cell(table, first, row))
        px_buffer_printf(text, "-%s", px_fixed(px_cell(table, last, row), 0).text);
}

static bool starts_band(px_slice heat, size_t row) {
    return row == heat.first ||
           px_cell(heat.table, "first_process", row) != px_cell(heat.table, "first_process", row - 1);
}

static void draw_scale(px_out *out, double x, double y, double least, double most) {
    char color[8];
    px_svg_label(out, x - 4, y + 9, "end", px_rounded(least, 3).text);
    for (int i = 0; i < 10; i++)
        px_svg_box(out, x + 12 * i, y, 12.3, 10, shade(i / 9.0, color, sizeof color), NULL);
    px_svg_label(out, x + 124, y + 9, "start", px_rounded(most, 3).text);
}

void px_chart_heat(px_out *out, px_slice heat) {
    const proffx_table *table = heat.table;
    double most = largest(heat, "work"), least = 0.9 * most, threads = largest(heat, "last_thread") + 1,
           bands = 0, band = -1;
    if (heat.end - heat.first < 2 || !(most > 0))
        return;
    /* The scale spans at least a tenth of the time, so that noise does not look like imbalance. */
    for (size_t row = heat.first; row < heat.end; row++) {
        least = fmin(least, px_cell(table, "work", row));
        bands += starts_band(heat, row);
    }
    const double left = 96, width = 400, height = fmin(fmax(240 / bands, 5), 24), bottom = 4 + bands * height;
    px_svg_begin(out, left + width + 10, bottom + 52,
                 "Work by rank (down) and thread (across): time less known barrier wait [s]");
    for (size_t row = heat.first; row < heat.end; row++) {
        double first = px_cell(table, "first_thread", row),
               span = px_cell(table, "last_thread", row) + 1 - first;
        double work = px_cell(table, "work", row), x = left + width * first / threads;
        char color[8];
        px_buffer tip = {0};
        band += starts_band(heat, row);
        px_buffer_put(&tip, "rank ");
        say_range(&tip, table, "first_process", "last_process", row);
        if (starts_band(heat, row) && fmod(band, ceil(12 / height)) == 0)
            px_svg_label(out, left - 4, 4 + (band + 0.5) * height + 4, "end",
                         px_buffer_text(&tip) +
                             (tip.length > 5 && strchr(px_buffer_text(&tip), '-') ? 5 : 0));
        px_buffer_put(&tip, ", thread ");
        say_range(&tip, table, "first_thread", "last_thread", row);
        px_buffer_printf(&tip, ": %s s", px_rounded(work, 4).text);
        px_svg_box(out, x, 4 + band * height, width * span / threads - 0.5, height - 0.5,
                   shade((work - least) / (most - least), color, sizeof color), &tip);
        if (band == 0 && fmod(first / span, ceil(threads / span / 16)) == 0)
            px_svg_label(out, x + width * span / threads / 2, bottom + 13, "middle", px_fixed(first, 0).text);
    }

    draw_scale(out, left + 40, bottom + 24, least, most);
    px_svg_end(out);
}

static void draw_column(const px_plot *plot, double from, double to, double value, const char *color,
                        px_buffer *tip) {
    double x = px_plot_x(plot, from), y = px_plot_y(plot, value);
    px_svg_box(plot->out, x, y, px_plot_x(plot, to) - x, px_plot_y(plot, plot->y.low) - y, color, tip);
}

void px_chart_run_times(px_out *out, px_slice run_times, double median) {
    size_t runs = run_times.end - run_times.first;
    px_plot plot = {out,
                    {0, (double)runs, false, true, "run (* disturbed; dashed: the median)"},
                    {0, largest(run_times, "elapsed_time") * 1.08, false, false, "time [s]"},
                    500,
                    180};
    if (runs < 2)
        return;
    px_plot_begin(&plot, "Time by run");
    for (size_t i = 0; i < runs; i++) {
        size_t row = run_times.first + i;
        double time = px_cell(run_times.table, "elapsed_time", row),
               disturbed = px_cell(run_times.table, "disturbed_processes", row);
        px_number run = px_fixed(px_cell(run_times.table, "run", row), 0);
        px_buffer tip = {0};
        px_svg_label(out, px_plot_x(&plot, (double)i + 0.5), px_plot_y(&plot, 0) + 14, "middle", run.text);
        if (isnan(time))
            continue;
        px_buffer_printf(&tip, "run %s: %s s; disturbed processes: %s", run.text, px_rounded(time, 5).text,
                         px_fixed(disturbed, 0).text);
        draw_column(&plot, (double)i + 0.15, (double)i + 0.85, time, disturbed > 0 ? PX_RED : PX_SKY, &tip);
        if (disturbed > 0)
            px_svg_label(out, px_plot_x(&plot, (double)i + 0.5), px_plot_y(&plot, time), "middle", "*");
    }
    px_svg_line(out, px_plot_x(&plot, 0), px_plot_y(&plot, median), px_plot_x(&plot, (double)runs),
                px_plot_y(&plot, median), "guide");
    px_svg_end(out);
}

void px_chart_distribution(px_out *out, px_slice distribution) {
    const proffx_table *table = distribution.table;
    px_plot plot = {
        out,
        {px_cell(table, "from", distribution.first), largest(distribution, "to"), false, false, "time [s]"},
        {0.5, largest(distribution, "processes") * 1.2, true, false, "ranks"},
        500,
        200};
    if (distribution.end - distribution.first < 2)
        return;
    px_plot_begin(&plot, "Distribution of time over ranks");
    for (size_t row = distribution.first; row < distribution.end; row++) {
        double from = px_cell(table, "from", row), to = px_cell(table, "to", row),
               ranks = px_cell(table, "processes", row);
        px_buffer tip = {0};
        if (ranks == 0)
            continue;
        px_buffer_printf(&tip, "%s to %s s; ranks: %s", px_rounded(from, 5).text, px_rounded(to, 5).text,
                         px_fixed(ranks, 0).text);
        draw_column(&plot, from, to - (to - from) / 10, ranks, PX_SKY, &tip);
    }
    px_svg_end(out);
}

void px_chart_samples(px_out *out, px_slice rank_samples) {
    static const char *const kinds[][2] = {{"work", PX_BLUE}, {"barrier", PX_PURPLE}, {"mpi", PX_ORANGE}};
    const proffx_table *table = rank_samples.table;
    size_t bars = PX_MIN(rank_samples.end, MOST_DOTS);
    px_plot plot = {out, {0, (double)bars, false, true, "rank"}, {0, 0, false, false, "samples"}, 560, 240};
    for (size_t k = 0; k < PX_COUNT(kinds); k++)
        plot.y.high += 1.12 * largest(rank_samples, kinds[k][0]);
    if (bars < 2)
        return;
    px_plot_begin(&plot, "Balance over ranks");
    for (size_t row = 0; row < bars; row++) {
        double below = 0, x = px_plot_x(&plot, (double)row + 0.1),
               width = px_plot_x(&plot, (double)row + 0.9) - x;
        px_number rank = px_fixed(px_cell(table, "process", row), 0);
        for (size_t k = 0; k < PX_COUNT(kinds); k++) {
            double samples = px_cell(table, kinds[k][0], row), top = px_plot_y(&plot, below + samples);
            px_buffer tip = {0};
            px_buffer_printf(&tip, "rank %s: %s samples of %s", rank.text, px_fixed(samples, 0).text,
                             kinds[k][0]);
            px_svg_box(out, x, top, width, px_plot_y(&plot, below) - top, kinds[k][1], &tip);
            below += samples;
        }
        if (row % ((bars + 15) / 16) == 0)
            px_svg_label(out, x + width / 2, px_plot_y(&plot, 0) + 14, "middle", rank.text);
    }
    for (size_t k = 0; k < PX_COUNT(kinds); k++)
        draw_key(out, px_plot_x(&plot, 0) + 8 + 70 * (double)k, px_plot_y(&plot, plot.y.high) + 12,
                 kinds[k][0], kinds[k][1]);
    px_svg_end(out);
}
