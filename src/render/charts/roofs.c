#include "render/charts/roofs.h"

#include "base/memory.h"
#include "render/charts/places.h"
#include "render/charts/plot.h"
#include "render/words/names.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 730, LEGEND_WIDTH = 146, HEIGHT = 370, LINE = 14, LONGEST_LABEL = 32, CROWD = 200 };

typedef struct chart {
    px_plot plot;
    const px_roofline *data;
    double ceiling, slope; /* the highest of each */
    px_places places;
} chart;

static px_spot spot_at(const chart *c, double intensity, double gflops) {
    return (px_spot){px_plot_x(&c->plot, intensity), px_plot_y(&c->plot, gflops)};
}

/* Without operations, or without memory traffic, a point sits at the edge, clear of the ticks. */
static px_spot dot_of(const chart *c, const px_point *point) {
    const px_plot *plot = &c->plot;
    if (!isnan(point->intensity))
        return spot_at(c, point->intensity, point->gflops);
    px_spot edge =
        spot_at(c, point->gflops > 0 ? plot->x.high : plot->x.low, fmax(point->gflops, plot->y.low));
    return point->gflops > 0 ? edge : (px_spot){edge.x + 9, edge.y - 9};
}

static void widen(px_axis *axis, double value, double room) {
    axis->low = fmin(axis->low, value / room);
    axis->high = fmax(axis->high, value * room);
}

static double highest_ceiling(const double *roofs) {
    return fmax(roofs[PX_DOUBLE_ROOF], fmax(roofs[PX_SINGLE_ROOF], roofs[PX_HALF_ROOF]));
}

/* There is room for a label along each slope and each ceiling. */
static void lay_out(chart *c, px_out *out) {
    const double *roofs = c->data->roofs;
    c->ceiling = highest_ceiling(roofs);
    c->slope = fmax(roofs[PX_MEMORY_ROOF], roofs[PX_L2_ROOF]);
    px_axis x = {roofs[PX_DOUBLE_ROOF] / c->slope / 15, c->ceiling / roofs[PX_MEMORY_ROOF] * 6, true, false,
                 "arithmetic intensity [flop/B]"};
    px_axis y = {roofs[PX_DOUBLE_ROOF] / 20, c->ceiling * 1.5, true, false, "performance [GFLOP/s]"};
    if (c->data->lesser[PX_MEMORY_ROOF] > 0)
        widen(&y, highest_ceiling(c->data->lesser), 1.5);
    for (const px_point *point = c->data->points; point < c->data->points + c->data->count; point++) {
        widen(&x, point->intensity, 1.2);
        widen(&x, point->l2_intensity, 1.2);
        widen(&y, point->gflops > 0 ? point->gflops : NAN, 1.3);
    }
    c->plot = (px_plot){out, x, y, WIDTH, HEIGHT};
}

static void draw_line(chart *c, px_spot from, px_spot to, const char *css_class) {
    px_svg_line(c->plot.out, from.x, from.y, to.x, to.y, css_class);
    px_take_line(&c->places, from, to, 2);
}

static void say_roof(char *label, size_t size, size_t roof, double value) {
    snprintf(label, size, "%s %s %s", px_roof_at(roof).name, px_rounded(value, 4).text,
             px_roof_at(roof).unit);
}

static void draw_ceiling(chart *c, size_t roof) {
    double gflops = c->data->roofs[roof];
    px_spot from = spot_at(c, gflops / c->slope, gflops), to = spot_at(c, c->plot.x.high, gflops);
    char label[96];
    say_roof(label, sizeof label, roof, gflops);
    draw_line(c, from, to, "roof");
    /* Over many decades, the next ceiling leaves no room above this one. */
    bool below =
        roof == PX_DOUBLE_ROOF && gflops < c->ceiling && from.y - px_plot_y(&c->plot, 2 * gflops) < LINE + 2;
    double y = to.y + (below ? 13 : -4);
    px_svg_label(c->plot.out, to.x - 3, y, "end", label);
    px_take_room(&c->places, (px_room){to.x - px_label_width(label), y - 10, px_label_width(label), LINE});
}

/* The sustained rate lies just under the peak, so of the two labels one goes above and one below. */
static void label_slope(chart *c, size_t roof, px_spot from, px_spot to) {
    double angle = atan2(to.y - from.y, to.x - from.x), offset = roof == PX_SUSTAINED_ROOF ? 12 : -5;
    char label[96];
    say_roof(label, sizeof label, roof, c->data->roofs[roof]);
    px_spot end = {to.x - 34 * cos(angle) - (offset - 4) * sin(angle),
                   to.y - 34 * sin(angle) + (offset - 4) * cos(angle)};
    px_spot start = {end.x - px_label_width(label) * cos(angle), end.y - px_label_width(label) * sin(angle)};
    if (px_plot_is_cut(&c->plot) &&
        !(px_plot_holds(&c->plot, start.x, start.y) && px_plot_holds(&c->plot, end.x, end.y)))
        return;
    px_buffer_printf(&c->plot.out->text, "<g transform=\"translate(%s %s) rotate(%s)\">",
                     px_fixed(to.x, 1).text, px_fixed(to.y, 1).text, px_fixed(angle * 180 / M_PI, 1).text);
    px_svg_label(c->plot.out, -34, offset, "end", label);
    px_buffer_put(&c->plot.out->text, "</g>\n");
    px_take_line(&c->places, start, end, 11);
}

static px_spot foot_of(const chart *c, double slope) {
    double start = fmax(c->plot.x.low, c->plot.y.low / slope);
    return spot_at(c, start, start * slope);
}

/* Up to the highest ceiling; its label ends under the lowest. */
static void draw_slope(chart *c, size_t roof) {
    double slope = c->data->roofs[roof], lowest = c->data->roofs[PX_DOUBLE_ROOF];
    draw_line(c, foot_of(c, slope), spot_at(c, c->ceiling / slope, c->ceiling),
              roof == PX_SUSTAINED_ROOF ? "guide"
              : roof == PX_L2_ROOF      ? "axis"
                                        : "roof");
    label_slope(c, roof, foot_of(c, slope), spot_at(c, lowest / slope, lowest));
}

static void draw_roofs(chart *c) {
    double gflops = highest_ceiling(c->data->lesser), slope = c->data->lesser[PX_MEMORY_ROOF];
    if (gflops > 0) {
        px_spot ridge = spot_at(c, fmin(fmax(gflops / slope, c->plot.x.low), c->plot.x.high), gflops);
        draw_line(c, foot_of(c, slope), ridge, "lesser");
        draw_line(c, ridge, spot_at(c, c->plot.x.high, gflops), "lesser");
    }
    for (size_t roof = PX_ROOF_COUNT; roof-- > 0;)
        if (!isnan(c->data->roofs[roof]))
            (roof < PX_MEMORY_ROOF ? draw_ceiling : draw_slope)(c, roof);
}

/* An arrow that stops short of the dot. */
static void draw_step(chart *c, px_spot from, px_spot to) {
    double back = atan2(from.y - to.y, from.x - to.x);
    px_spot tip = {to.x + 6 * cos(back), to.y + 6 * sin(back)};
    draw_line(c, from, to, "axis");
    for (int side = -1; side <= 1 && hypot(from.x - to.x, from.y - to.y) > 16; side += 2)
        px_svg_line(c->plot.out, tip.x, tip.y, tip.x + 7 * cos(back + side * 0.45),
                    tip.y + 7 * sin(back + side * 0.45), "axis");
}

static void say_point(px_buffer *tip, px_point *point, double intensity) {
    px_buffer_printf(tip, "%s: %s GFLOP/s at %s flop/B", px_buffer_text(&point->name),
                     px_rounded(point->gflops, 4).text, px_rounded(intensity, 3).text);
}

static void draw_dot(chart *c, px_point *point) {
    px_spot at = dot_of(c, point);
    px_buffer tip = {0};
    say_point(&tip, point, point->intensity);
    px_buffer_printf(&tip, "; %s: %s", c->data->legend, point->kind);
    px_svg_dot(c->plot.out, at.x, at.y, point->color, &tip);
    if (c->data->count <= CROWD)
        px_take_room(&c->places, (px_room){at.x - 5, at.y - 5, 10, 10});
}

static bool has_square(const px_point *point) {
    return !isnan(point->l2_intensity) && !isnan(point->intensity);
}

/* The roof of L2 holds for the bytes from L2, so the point has a second mark at that intensity. */
static void draw_square(chart *c, px_point *point) {
    px_spot at = spot_at(c, point->l2_intensity, point->gflops), dot = dot_of(c, point);
    px_buffer tip = {0};
    say_point(&tip, point, point->l2_intensity);
    px_buffer_put(&tip, " of L2 traffic");
    if (fabs(at.x - dot.x) > 8)
        px_svg_line(c->plot.out, at.x, at.y, dot.x + copysign(5, at.x - dot.x), dot.y, "tie");
    px_svg_box(c->plot.out, at.x - 3, at.y - 3, 6, 6, "#222", &tip);
    px_take_room(&c->places, (px_room){fmin(at.x, dot.x) - 6, at.y - 4, fabs(at.x - dot.x) + 12, 8});
}

static void label_dot(chart *c, px_point *point) {
    px_buffer label = {0};
    px_say_label(&label, px_buffer_text(&point->name), false, LONGEST_LABEL);
    px_buffer_put(&label, isnan(point->intensity) ? " (off the scale)" : "");
    px_place_label(c->plot.out, &c->places, dot_of(c, point), px_buffer_text(&label));
    px_out_release(c->plot.out, &label);
}

/* Those with a label come last, so that no other hides them. */
static void draw_points(chart *c) {
    px_point *points = c->data->points, *end = points + c->data->count;
    for (px_point *point = points + 1; c->data->joined && point < end; point++)
        draw_step(c, dot_of(c, point - 1), dot_of(c, point));
    for (int labelled = 0; labelled <= 1; labelled++)
        for (px_point *point = points; point < end; point++)
            if (point->labelled == labelled)
                draw_dot(c, point);
    for (px_point *point = points; point < end; point++)
        if (has_square(point))
            draw_square(c, point);
    for (px_point *point = points; point < end; point++)
        if (point->labelled && px_plot_holds(&c->plot, dot_of(c, point).x, dot_of(c, point).y))
            label_dot(c, point);
}

static void put_key(const chart *c, double y, const char *name, const char *color) {
    px_buffer words = {0};
    px_say_name(&words, name);
    if (color)
        px_buffer_printf(&c->plot.out->text,
                         "<rect x=\"%d\" y=\"%s\" width=\"10\" height=\"10\" rx=\"5\" fill=\"%s\"/>",
                         WIDTH - 4, px_fixed(y - 9, 0).text, color);
    px_svg_label(c->plot.out, WIDTH + (color ? 9 : -4), y, "start", px_buffer_text(&words));
    px_out_release(c->plot.out, &words);
}

static bool is_first_of_its_kind(const px_point *points, const px_point *point) {
    while (strcmp(points->kind, point->kind) != 0)
        points++;
    return points == point;
}

/* Returns where it ends. */
static double draw_key_of_points(const chart *c) {
    const px_point *points = c->data->points;
    bool squares = false;
    double y = 22;
    put_key(c, y, c->data->count ? c->data->legend : "", NULL);
    for (const px_point *point = points; point < points + c->data->count; point++) {
        squares |= has_square(point);
        if (is_first_of_its_kind(points, point))
            put_key(c, y += LINE, point->kind, point->color);
    }
    if (squares) {
        put_key(c, y += 2 * LINE, "\u25cf by memory traffic", NULL);
        put_key(c, y += LINE, "\u25a0 by L2 traffic", NULL);
    }
    return y;
}

static void draw_legend(const chart *c) {
    double y = draw_key_of_points(c) + LINE;
    char label[96];
    if (c->data->lesser[PX_MEMORY_ROOF] > 0)
        put_key(c, y += LINE, "Grey, the smallest job:", NULL);
    for (size_t roof = 0; roof < PX_ROOF_COUNT; roof++) {
        say_roof(label, sizeof label, roof, c->data->lesser[roof]);
        if (c->data->lesser[roof] > 0)
            px_svg_label(c->plot.out, WIDTH - 4, y += LINE, "start", label);
    }
}

void px_draw_roofline(px_out *out, const px_roofline *roofline) {
    chart c = {.data = roofline};
    out->text.failed |= !roofline->points;
    if (!roofline->points)
        return;
    lay_out(&c, out);
    px_plot_begin_beside(&c.plot, roofline->caption, LEGEND_WIDTH);
    px_spot low = spot_at(&c, c.plot.x.low, c.plot.y.low);
    c.places.within = (px_room){low.x, 0, px_plot_x(&c.plot, c.plot.x.high) - low.x, low.y};
    px_plot_clip(&c.plot);
    draw_roofs(&c);
    draw_points(&c);
    px_plot_unclip(&c.plot);
    draw_legend(&c);
    px_svg_end(out);
    for (size_t i = 0; i < roofline->count; i++)
        px_out_release(out, &roofline->points[i].name);
    free(roofline->points);
}
