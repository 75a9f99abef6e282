#include "render/charts/plot.h"

#include "render/cells.h"

#include <math.h>

#define LEFT 62.0
#define RIGHT 22.0
#define TOP 12.0
#define BOTTOM 38.0

static double fraction(const px_axis *axis, double value) {
    return axis->logarithmic ? log(value / axis->low) / log(axis->high / axis->low)
                             : (value - axis->low) / (axis->high - axis->low);
}

double px_plot_x(const px_plot *plot, double value) {
    return LEFT + fraction(&plot->x, value) * (plot->width - LEFT - RIGHT);
}

double px_plot_y(const px_plot *plot, double value) {
    return plot->height - BOTTOM - fraction(&plot->y, value) * (plot->height - TOP - BOTTOM);
}

/* Widens the axis to whole steps. Returns the step, which on a logarithmic axis is a factor. */
static double round_axis(px_axis *axis) {
    if (!(axis->high > axis->low) || !isfinite(axis->high - axis->low) ||
        (axis->logarithmic && axis->low <= 0))
        *axis = (px_axis){axis->logarithmic, 10, axis->logarithmic, axis->bare, axis->title};
    if (axis->bare)
        return 0;
    if (axis->logarithmic) {
        axis->low = pow(10, floor(log10(axis->low)));
        axis->high = pow(10, ceil(log10(axis->high)));
        return pow(10, ceil(log10(axis->high / axis->low) / 8));
    }
    double rough = (axis->high - axis->low) / 5, power = pow(10, floor(log10(rough)));
    double step = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : rough > power ? 2 : 1);
    axis->low = floor(axis->low / step) * step;
    axis->high = ceil(axis->high / step) * step;
    return step;
}

/* Where the ticks start, and how they go on. */
typedef struct ticks {
    double first, step;
} ticks;

static ticks settle_axis(const px_plot *plot, px_axis *axis) {
    const px_picture *picture = plot->out->picture;
    size_t which = axis == &plot->x ? PROFFX_AXIS_X : PROFFX_AXIS_Y;
    double low = picture ? picture->axes[which].low : NAN, high = picture ? picture->axes[which].high : NAN;
    bool fixed = !axis->bare && low < high && !(plot->x.bare && high < axis->high);
    if (fixed)
        *axis = (px_axis){low, high, axis->logarithmic && low > 0, false, axis->title};
    px_axis rounded = *axis;
    double step = round_axis(&rounded);
    *axis = fixed ? *axis : rounded;
    return (ticks){rounded.low, step};
}

static void draw_tick(const px_plot *plot, const px_axis *axis, double value, const char *label) {
    double x = px_plot_x(plot, value), y = px_plot_y(plot, value);
    if (fabs(fraction(axis, value) - 0.5) > 0.501)
        return;
    if (axis == &plot->x) {
        px_svg_line(plot->out, x, TOP, x, plot->height - BOTTOM, "grid");
        px_svg_label(plot->out, x, plot->height - BOTTOM + 16, "middle", label);
    } else {
        px_svg_line(plot->out, LEFT, y, plot->width - RIGHT, y, "grid");
        px_svg_label(plot->out, LEFT - 5, y + 4, "end", label);
    }
}

/* Two or three ticks are too few to read a value from. */
static void draw_within_decade(const px_plot *plot, const px_axis *axis, double start) {
    draw_tick(plot, axis, 2 * start, px_rounded(2 * start, 6).text);
    draw_tick(plot, axis, 5 * start, px_rounded(5 * start, 6).text);
}

/* Six digits would run into the axis's title. */
static px_number tick_label(double value) {
    int power = fabs(value) < 99999.5 ? 0 : (int)floor(log10(fabs(value)) + 1e-9);
    return px_with_power(value, power, 6);
}

static void draw_ticks(const px_plot *plot, const px_axis *axis, ticks marks) {
    double step = marks.step;
    for (int i = 0; !axis->bare && i < 12; i++) {
        double value = axis->logarithmic ? marks.first * pow(step, i) : marks.first + step * i;
        if (fraction(axis, value) > 1.001)
            break;
        draw_tick(plot, axis, value,
                  tick_label(fabs(value) < step / 1e6 && !axis->logarithmic ? 0 : value).text);
        if (axis->logarithmic && value < axis->high / 2 && axis->high / axis->low < 200 && axis->high < 2e5)
            draw_within_decade(plot, axis, value);
    }
}

static void draw_spine(const px_plot *plot, const px_axis *axis) {
    px_out *out = plot->out;
    double floor_y = plot->height - BOTTOM;
    if (axis == &plot->x) {
        px_svg_line(out, LEFT, floor_y, plot->width - RIGHT, floor_y, "axis");
        px_svg_label(out, (LEFT + plot->width - RIGHT) / 2, plot->height - 5, "middle", axis->title);
    } else {
        px_svg_line(out, LEFT, TOP, LEFT, floor_y, "axis");
        px_svg_upright_label(out, 11, (TOP + floor_y) / 2, axis->title);
    }
}

void px_plot_draw_axis(const px_plot *plot, px_axis *axis) {
    draw_ticks(plot, axis, settle_axis(plot, axis));
    draw_spine(plot, axis);
}

void px_plot_begin(px_plot *plot, const char *caption) {
    px_plot_begin_beside(plot, caption, 0);
}

void px_plot_begin_beside(px_plot *plot, const char *caption, double legend_width) {
    ticks across = settle_axis(plot, &plot->x), up = settle_axis(plot, &plot->y);
    px_svg_begin(plot->out, plot->width + legend_width, plot->height, caption);
    draw_ticks(plot, &plot->x, across);
    draw_ticks(plot, &plot->y, up);
    draw_spine(plot, &plot->x);
    draw_spine(plot, &plot->y);
}

bool px_plot_is_cut(const px_plot *plot) {
    const px_picture *picture = plot->out->picture;
    return picture && !(isnan(picture->axes[PROFFX_AXIS_X].low) && isnan(picture->axes[PROFFX_AXIS_Y].low));
}

void px_plot_clip(const px_plot *plot) {
    if (px_plot_is_cut(plot))
        px_buffer_printf(
            &plot->out->text,
            "<clipPath id=\"axes-%s\"><rect x=\"%d\" y=\"0\" width=\"%s\" height=\"%s\"/></clipPath>"
            "<g clip-path=\"url(#axes-%s)\">\n",
            px_fixed(plot->out->picture->height, 0).text, (int)LEFT,
            px_fixed(plot->width - LEFT - RIGHT, 0).text, px_fixed(plot->height - BOTTOM, 0).text,
            px_fixed(plot->out->picture->height, 0).text);
}

void px_plot_unclip(const px_plot *plot) {
    px_buffer_put(&plot->out->text, px_plot_is_cut(plot) ? "</g>\n" : "");
}

bool px_plot_holds(const px_plot *plot, double x, double y) {
    return x > LEFT - 0.5 && x < plot->width - RIGHT + 0.5 && y > TOP - 0.5 &&
           y < plot->height - BOTTOM + 0.5;
}

void px_plot_bar(const px_plot *plot, double left, double right, double bottom, double top, const char *color,
                 px_buffer *tooltip) {
    double x = px_plot_x(plot, left), y = px_plot_y(plot, top);
    px_svg_box(plot->out, x, y, px_plot_x(plot, right) - x, px_plot_y(plot, bottom) - y, color, tooltip);
}

void px_plot_label_bar(const px_plot *plot, size_t place, const char *label) {
    px_svg_label(plot->out, px_plot_x(plot, (double)place + 0.5), px_plot_y(plot, 0) + 14, "middle", label);
}
