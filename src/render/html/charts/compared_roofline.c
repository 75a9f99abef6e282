/* The path of a region through the roofline, from one profile to the next as they were given. */
#include "render/html/charts/compared.h"

#include "render/html/colors.h"
#include "render/html/plot.h"

#include <math.h>
#include <string.h>

/* More profiles than this are a campaign, in which the order means nothing. */
enum { LONGEST_PATH = 12 };
enum { LONGEST_NAME = 30 };

typedef struct spot {
    double x, y;
} spot;

typedef struct roofline {
    px_plot plot;
    px_slice rows;
    size_t dots, lowest, highest; /* the last two are the rows with those roofs */
    spot labels[LONGEST_PATH];
    size_t label_count;
} roofline;

static double figure(const roofline *chart, px_number_column column, size_t row) {
    return px_compared(chart->rows.table, column, row);
}

static double rate(const roofline *chart, size_t row) {
    return px_get_number(chart->rows.table, PX_COMPARE.gflops, row);
}

static bool has_dot(const roofline *chart, size_t row) {
    return figure(chart, PX_COMPARED.intensity, row) > 0 && figure(chart, PX_COMPARED.ridge, row) > 0;
}

static spot spot_of(const roofline *chart, size_t row) {
    return (spot){px_plot_x(&chart->plot, figure(chart, PX_COMPARED.intensity, row)),
                  px_plot_y(&chart->plot, rate(chart, row))};
}

static void widen(px_axis *axis, double low, double high) {
    axis->low = fmin(axis->low, low);
    axis->high = fmax(axis->high, high);
}

static void take_in(roofline *chart, size_t row) {
    double intensity = figure(chart, PX_COMPARED.intensity, row),
           ridge = figure(chart, PX_COMPARED.ridge, row), roof = figure(chart, PX_COMPARED.roof, row);
    widen(&chart->plot.x, fmin(intensity, ridge) / 1.2, fmax(intensity * 1.2, ridge * 2));
    widen(&chart->plot.y, rate(chart, row) / 1.2, fmax(roof, rate(chart, row)) * 1.3);
    if (chart->dots == 0 || roof < figure(chart, PX_COMPARED.roof, chart->lowest))
        chart->lowest = row;
    if (chart->dots++ == 0 || roof > figure(chart, PX_COMPARED.roof, chart->highest))
        chart->highest = row;
}

static void draw_roof(const roofline *chart, size_t row, const char *css_class, double label_offset) {
    const px_plot *plot = &chart->plot;
    double slope = figure(chart, PX_COMPARED.slope, row), roof = figure(chart, PX_COMPARED.roof, row),
           start = fmax(plot->x.low, plot->y.low / slope), right = px_plot_x(plot, plot->x.high),
           ridge = px_plot_x(plot, figure(chart, PX_COMPARED.ridge, row)), top = px_plot_y(plot, roof);
    char label[128];
    px_svg_line(plot->out, px_plot_x(plot, start), px_plot_y(plot, start * slope), ridge, top, css_class);
    px_svg_line(plot->out, ridge, top, right, top, css_class);
    snprintf(label, sizeof label, "%s GFLOP/s, %s GB/s", px_rounded(roof, 4).text, px_rounded(slope, 4).text);
    px_svg_label(plot->out, right, top + label_offset, "end", label);
}

/* The row that was given next after this one, or `rows.end`. */
static size_t successor(const roofline *chart, size_t row) {
    size_t next = chart->rows.end;
    double given = figure(chart, PX_COMPARED.given, row), least = INFINITY;
    for (size_t other = chart->rows.first; other < chart->rows.end; other++) {
        double place = figure(chart, PX_COMPARED.given, other);
        if (has_dot(chart, other) && place > given && place < least) {
            least = place;
            next = other;
        }
    }
    return next;
}

/* An arrow that stops short of the dot. */
static void draw_step(const roofline *chart, size_t row) {
    size_t next = successor(chart, row);
    if (next == chart->rows.end)
        return;
    spot from = spot_of(chart, row), to = spot_of(chart, next);
    double back = atan2(from.y - to.y, from.x - to.x);
    spot tip = {to.x + 6 * cos(back), to.y + 6 * sin(back)};
    px_svg_line(chart->plot.out, from.x, from.y, to.x, to.y, "axis");
    for (int side = -1; side <= 1 && hypot(from.x - to.x, from.y - to.y) > 16; side += 2)
        px_svg_line(chart->plot.out, tip.x, tip.y, tip.x + 7 * cos(back + side * 0.45),
                    tip.y + 7 * sin(back + side * 0.45), "axis");
}

static bool is_taken(const roofline *chart, spot at) {
    for (size_t i = 0; i < chart->label_count; i++)
        if (fabs(chart->labels[i].x - at.x) < 90 && fabs(chart->labels[i].y - at.y) < 11.5)
            return true;
    return false;
}

/* A step to or from such a dot could run through a label on the right. */
static bool has_dot_to_the_right(const roofline *chart, spot dot) {
    for (size_t row = chart->rows.first; row < chart->rows.end; row++) {
        spot other = spot_of(chart, row);
        if (has_dot(chart, row) && fabs(other.y - dot.y) < (other.x - dot.x) / 3 - 4)
            return true;
    }
    return false;
}

/* A long name keeps its end, where names mostly differ. */
static void label_dot(roofline *chart, spot dot, const char *whole) {
    const char *tail = whole;
    char name[LONGEST_NAME + 4];
    while (strlen(tail) > LONGEST_NAME || (*tail & 0xc0) == 0x80)
        tail++;
    double width = 14 + 6.4 * snprintf(name, sizeof name, "%s%s", tail > whole ? "..." : "", tail);
    bool fits_left = dot.x - width + 6 > px_plot_x(&chart->plot, chart->plot.x.low);
    bool leftward = dot.x + width > chart->plot.width || (fits_left && has_dot_to_the_right(chart, dot));
    spot at = {dot.x + (leftward ? -12 : 12), dot.y + 4};
    while (is_taken(chart, at))
        at.y += 12;
    if (at.y > dot.y + 5)
        px_svg_line(chart->plot.out, dot.x, dot.y, at.x, at.y - 4, "guide");
    px_svg_label(chart->plot.out, at.x, at.y, leftward ? "end" : "start", name);
    chart->labels[chart->label_count++] = at;
}

static void draw_dot(roofline *chart, size_t row) {
    const proffx_table *table = chart->rows.table;
    const char *name = px_get_text(table, PX_COMPARE.profile, row);
    spot at = spot_of(chart, row);
    px_buffer tip = {0};
    px_buffer_printf(&tip, "%s: %s GFLOP/s at %s flop/B; its roof is %s", name,
                     px_rounded(rate(chart, row), 4).text,
                     px_rounded(figure(chart, PX_COMPARED.intensity, row), 3).text,
                     px_rounded(figure(chart, PX_COMPARED.roof, row), 4).text);
    px_svg_dot(chart->plot.out, at.x, at.y, px_is_best(table, row) ? PX_ORANGE : PX_SKY, &tip);
    if ((chart->dots <= LONGEST_PATH || px_is_best(table, row)) && chart->label_count < LONGEST_PATH)
        label_dot(chart, at, name);
}

static void begin(roofline *chart) {
    bool several = figure(chart, PX_COMPARED.roof, chart->lowest) <
                   0.99 * figure(chart, PX_COMPARED.roof, chart->highest);
    char caption[160], left_off[48] = "";
    if (chart->dots < px_slice_size(chart->rows))
        snprintf(left_off, sizeof left_off, "; %zu left off", px_slice_size(chart->rows) - chart->dots);
    snprintf(caption, sizeof caption, "Roofline%s%s",
             several ? ", with the highest and lowest of the jobs' roofs" : "", left_off);
    px_plot_begin(&chart->plot, caption);
    draw_roof(chart, chart->highest, "roof", -5);
    if (several)
        draw_roof(chart, chart->lowest, "guide", 13);
}

void px_chart_compared_roofline(px_out *out, px_slice rows) {
    roofline chart = {.plot = {out,
                               {INFINITY, 0, true, false, "arithmetic intensity [flop/B]"},
                               {INFINITY, 0, true, false, "GFLOP/s"},
                               540,
                               340},
                      .rows = rows};
    for (size_t row = rows.first; row < rows.end; row++)
        if (has_dot(&chart, row))
            take_in(&chart, row);
    if (chart.dots == 0)
        return;
    begin(&chart);
    for (size_t row = rows.first; chart.dots <= LONGEST_PATH && row < rows.end; row++)
        if (has_dot(&chart, row))
            draw_step(&chart, row);
    for (int best = 0; best <= 1; best++)
        for (size_t row = rows.first; row < rows.end; row++)
            if (has_dot(&chart, row) && px_is_best(rows.table, row) == best)
                draw_dot(&chart, row);
    px_svg_end(out);
}
