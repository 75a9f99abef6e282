/* Shapes and axes for inline SVG. */
#include "render/html.h"

#include <math.h>

#define LEFT 56.0
#define RIGHT 16.0
#define TOP 12.0
#define BOTTOM 38.0

static px_number pixels(double value) {
    return px_fixed(isfinite(value) ? fmax(fmin(value, 1e5), -1e5) : 0, 1);
}

void px_svg_begin(px_out *out, double width, double height, const char *caption) {
    px_number w = pixels(width), h = pixels(height);
    px_buffer_printf(&out->text,
                     "<figure><figcaption>%s</figcaption>\n<svg role=\"img\" aria-label=\"%s\" width=\"%s\" "
                     "height=\"%s\" viewBox=\"0 0 %s %s\">\n",
                     caption, caption, w.text, h.text, w.text, h.text);
}

void px_svg_end(px_out *out) {
    px_buffer_put(&out->text, "</svg></figure>\n");
    px_out_drain(out);
}

static void close_shape(px_out *out, const char *element, const char *color, px_buffer *tooltip) {
    px_buffer_printf(&out->text, " fill=\"%s\"%s", color, tooltip ? "><title>" : "/>");
    if (!tooltip)
        return;
    px_html_take(out, tooltip);
    px_buffer_printf(&out->text, "</title></%s>\n", element);
}

void px_svg_box(px_out *out, double x, double y, double width, double height, const char *color,
                px_buffer *tooltip) {
    px_buffer_printf(&out->text, "<rect x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\"", pixels(x).text,
                     pixels(y).text, pixels(fmax(width, 0)).text, pixels(fmax(height, 0)).text);
    close_shape(out, "rect", color, tooltip);
}

void px_svg_dot(px_out *out, double x, double y, const char *color, px_buffer *tooltip) {
    px_buffer_printf(&out->text, "<circle cx=\"%s\" cy=\"%s\" r=\"5\" stroke=\"#222\"", pixels(x).text,
                     pixels(y).text);
    close_shape(out, "circle", color, tooltip);
}

void px_svg_line(px_out *out, double x1, double y1, double x2, double y2, const char *css_class) {
    px_buffer_printf(&out->text, "<line class=\"%s\" x1=\"%s\" y1=\"%s\" x2=\"%s\" y2=\"%s\"/>", css_class,
                     pixels(x1).text, pixels(y1).text, pixels(x2).text, pixels(y2).text);
}

void px_svg_label(px_out *out, double x, double y, const char *anchor, const char *text) {
    px_buffer_printf(&out->text, "<text x=\"%s\" y=\"%s\" text-anchor=\"%s\">", pixels(x).text,
                     pixels(y).text, anchor);
    px_html_text(out, text);
    px_buffer_put(&out->text, "</text>\n");
}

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

static void draw_ticks(const px_plot *plot, const px_axis *axis, double step) {
    for (int i = 0; !axis->bare && i < 12; i++) {
        double value = axis->logarithmic ? axis->low * pow(step, i) : axis->low + step * i;
        if (fraction(axis, value) > 1.001)
            break;
        px_number label = px_rounded(fabs(value) < step / 1e6 && !axis->logarithmic ? 0 : value, 6);
        if (axis->logarithmic && value > 2e5)
            snprintf(label.text, sizeof label.text, "1e%ld", lround(log10(value)));
        if (axis == &plot->x) {
            px_svg_line(plot->out, px_plot_x(plot, value), TOP, px_plot_x(plot, value), plot->height - BOTTOM,
                        "grid");
            px_svg_label(plot->out, px_plot_x(plot, value), plot->height - BOTTOM + 14, "middle", label.text);
        } else {
            px_svg_line(plot->out, LEFT, px_plot_y(plot, value), plot->width - RIGHT, px_plot_y(plot, value),
                        "grid");
            px_svg_label(plot->out, LEFT - 5, px_plot_y(plot, value) + 4, "end", label.text);
        }
    }
}

void px_plot_begin(px_plot *plot, const char *caption) {
    px_out *out = plot->out;
    double x_step = round_axis(&plot->x), y_step = round_axis(&plot->y), floor_y = plot->height - BOTTOM;
    px_svg_begin(out, plot->width, plot->height, caption);
    draw_ticks(plot, &plot->x, x_step);
    draw_ticks(plot, &plot->y, y_step);
    px_svg_line(out, LEFT, TOP, LEFT, floor_y, "axis");
    px_svg_line(out, LEFT, floor_y, plot->width - RIGHT, floor_y, "axis");
    px_svg_label(out, (LEFT + plot->width - RIGHT) / 2, plot->height - 5, "middle", plot->x.title);
    px_buffer_printf(&out->text, "<g transform=\"translate(11 %s) rotate(-90)\">",
                     pixels((TOP + floor_y) / 2).text);
    px_svg_label(out, 0, 0, "middle", plot->y.title);
    px_buffer_put(&out->text, "</g>\n");
}
