/* Each profile's time as a bar, split by the groups of cycle accounting. */
#include "render/html/charts/compared.h"

#include "base/memory.h"
#include "render/html/colors.h"
#include "render/html/page.h"
#include "render/html/svg.h"

#include <math.h>
#include <string.h>

#define REST "not accounted"
#define REST_COLOR "#d4d4d4"
#define LONGEST_BAR 760.0
#define TALLEST 640.0

enum { TOP = 26, LINE = 13, LONGEST_NAME = 36 };

typedef struct stacks {
    px_out *out;
    px_slice rows;
    double left, step, scale;           /* in pixels, the last for a second */
    bool used[PX_BREAKDOWN_GROUPS + 1]; /* the last is the rest */
} stacks;

static double seconds_in(const proffx_table *table, size_t group, size_t row) {
    return fmax(px_compared(table, px_breakdown_group(group), row), 0);
}

static double accounted(const proffx_table *table, size_t row) {
    double sum = 0;
    for (size_t group = 0; group < PX_BREAKDOWN_GROUPS; group++)
        sum += seconds_in(table, group, row);
    return sum;
}

static const char *name_of(size_t group) {
    return group < PX_BREAKDOWN_GROUPS ? px_breakdown_group(group).name : REST;
}

static const char *color_of(size_t group) {
    return group < PX_BREAKDOWN_GROUPS ? px_group_color(name_of(group)) : REST_COLOR;
}

/* Returns where the bar ends. */
static double draw_bar(stacks *chart, size_t row, double y) {
    const proffx_table *table = chart->rows.table;
    double x = chart->left,
           rest = px_get_number(table, PX_COMPARE.elapsed_median, row) - accounted(table, row);
    for (size_t group = 0; group <= PX_BREAKDOWN_GROUPS; group++) {
        double seconds = group < PX_BREAKDOWN_GROUPS ? seconds_in(table, group, row) : fmax(rest, 0);
        px_buffer tip = {0};
        if (seconds * chart->scale >= 0.3) {
            px_buffer_printf(&tip, "%s: %s %s s", px_get_text(table, PX_COMPARE.profile, row), name_of(group),
                             px_rounded(seconds, 3).text);
            px_svg_box(chart->out, x, y, seconds * chart->scale, chart->step * (chart->step > 4 ? 0.8 : 1),
                       color_of(group), &tip);
            chart->used[group] = true;
        }
        x += seconds * chart->scale;
    }
    return x;
}

/* Names mostly differ at their ends. */
static void label_bar(const stacks *chart, size_t row, double end, double y) {
    const proffx_table *table = chart->rows.table;
    const char *name = px_get_text(table, PX_COMPARE.profile, row), *tail = name;
    double time = px_get_number(table, PX_COMPARE.elapsed_median, row);
    char label[4 * LONGEST_NAME];
    while (strlen(tail) > LONGEST_NAME || (*tail & 0xc0) == 0x80)
        tail++;
    snprintf(label, sizeof label, "%s%s", tail > name ? "..." : "", tail);
    px_svg_label(chart->out, chart->left - 6, y, "end", label);
    snprintf(label, sizeof label, "%s s%s", px_rounded(time, 4).text, px_is_best(table, row) ? ", best" : "");
    px_svg_label(chart->out, end + 5, y, "start",
                 px_row_has_region(table, row) ? label : "could not be read");
}

static void draw_legend(const stacks *chart) {
    double x = chart->left;
    for (size_t group = 0; group <= PX_BREAKDOWN_GROUPS; group++) {
        if (!chart->used[group])
            continue;
        px_svg_key(chart->out, x, 14, name_of(group), color_of(group));
        x += 28 + 6.5 * (double)strlen(name_of(group));
    }
}

/* Returns whether any profile has cycle accounting. */
static bool lay_out(stacks *chart) {
    double longest = px_slice_max(chart->rows, PX_COMPARE.elapsed_median), most_accounted = 0;
    size_t widest = 0;
    for (size_t row = chart->rows.first; row < chart->rows.end; row++) {
        most_accounted = fmax(most_accounted, accounted(chart->rows.table, row));
        widest = PX_MAX(widest, strlen(px_get_text(chart->rows.table, PX_COMPARE.profile, row)));
    }
    chart->left = 12 + 6.6 * (double)PX_MIN(widest, LONGEST_NAME + 3);
    chart->step = fmax(fmin(floor(TALLEST / (double)px_slice_size(chart->rows)), 26), 2);
    chart->scale = LONGEST_BAR / fmax(longest, most_accounted);
    return most_accounted > 0;
}

static int compare_times(const void *a, const void *b, void *table) {
    size_t x = *(const size_t *)a, y = *(const size_t *)b;
    int order = PX_ORDER(fmin(px_get_number(table, PX_COMPARE.elapsed_median, x), INFINITY),
                         fmin(px_get_number(table, PX_COMPARE.elapsed_median, y), INFINITY));
    return order ? order : PX_ORDER(x, y);
}

/* Bars too thin for a name each are a comb unless they are sorted. */
static void draw_bars(stacks *chart, size_t every) {
    size_t order[PX_HTML_MOST_ROWS], count = px_slice_size(chart->rows);
    for (size_t i = 0; i < count; i++)
        order[i] = chart->rows.first + i;
    if (every > 1)
        qsort_r(order, count, sizeof *order, compare_times, (void *)chart->rows.table);
    for (size_t i = 0; i < count; i++) {
        double y = TOP + chart->step * (double)i, end = draw_bar(chart, order[i], y);
        if (i % every == 0)
            label_bar(chart, order[i], every > 1 ? chart->left + LONGEST_BAR : end,
                      y + chart->step * 0.4 + 4);
    }
}

void px_chart_compared_stacks(px_out *out, px_slice rows) {
    size_t count = PX_MIN(px_slice_size(rows), PX_HTML_MOST_ROWS);
    stacks chart = {.out = out, .rows = {rows.table, rows.first, rows.first + count}};
    bool split = lay_out(&chart);
    if (!isfinite(chart.scale))
        return;
    size_t every = (size_t)ceil(LINE / chart.step);
    char caption[160];
    snprintf(caption, sizeof caption, "%s%s%s",
             split ? "Time, with the mean thread's cycle accounting"
                   : "Time (these profiles have no cycle accounting)",
             count < px_slice_size(rows) ? ", of the table's first rows" : "",
             every > 1 ? "; fastest first, point at a bar for its name" : "");
    px_svg_begin(out, chart.left + LONGEST_BAR + 100, TOP + chart.step * (double)count + 8, caption);
    draw_bars(&chart, every);
    if (split)
        draw_legend(&chart);
    px_svg_end(out);
}
