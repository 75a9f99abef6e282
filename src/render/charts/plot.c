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

static void draw_tick(const px_plot *plot, const px_axis *axis, double value, const char *label) {
    double x = px_plot_x(plot, value), y = px_plot_y(plot, value);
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

static void draw_ticks(const px_plot *plot, const px_axis *axis, double step) {
    for (int i = 0; !axis->bare && i < 12; i++) {
        double value = axis->logarithmic ? axis->low * pow(step, i) : axis->low + step * i;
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
    draw_ticks(plot, axis, round_axis(axis));
    draw_spine(plot, axis);
}

void px_plot_begin(px_plot *plot, const char *caption) {
    px_plot_begin_beside(plot, caption, 0);
}

void px_plot_begin_beside(px_plot *plot, const char *caption, double legend_width) {
    double x_step = round_axis(&plot->x), y_step = round_axis(&plot->y);
    px_svg_begin(plot->out, plot->width + legend_width, plot->height, caption);
    draw_ticks(plot, &plot->x, x_step);
    draw_ticks(plot, &plot->y, y_step);
    draw_spine(plot, &plot->x);
    draw_spine(plot, &plot->y);
}

void px_plot_bar(const px_plot *plot, double left, double right, double bottom, double top, const char *color,
                 px_buffer *tooltip) {
    double x = px_plot_x(plot, left), y = px_plot_y(plot, top);
    px_svg_box(plot->out, x, y, px_plot_x(plot, right) - x, px_plot_y(plot, bottom) - y, color, tooltip);
}

void px_plot_label_bar(const px_plot *plot, size_t place, const char *label) {
    px_svg_label(plot->out, px_plot_x(plot, (double)place + 0.5), px_plot_y(plot, 0) + 14, "middle", label);
}
