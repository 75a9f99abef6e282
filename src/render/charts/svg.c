#include "render/charts/svg.h"

#include "base/text.h"
#include "render/doc/markup.h"
#include "render/words/names.h"

#include <math.h>
#include <string.h>

static px_number pixels(double value) {
    return px_fixed(isfinite(value) ? fmax(fmin(value, 1e5), -1e5) : 0, 1);
}

void px_svg_heading(px_out *out, const char *text, const char *weight) {
    px_picture *picture = out->picture;
    picture->height += 17;
    picture->width = fmax(picture->width, 20 + 8.2 * (double)px_text_width(text, strlen(text)));
    px_buffer_printf(&out->text, "<text x=\"10\" y=\"%s\" font-size=\"13\" font-weight=\"%s\">",
                     pixels(picture->height).text, weight);
    px_html_text(out, text);
    px_buffer_put(&out->text, "</text>\n");
}

/* A group, since converters to PDF handle that better than an SVG within an SVG. */
static void begin_panel(px_out *out, double width, double height, const char *caption) {
    px_picture *picture = out->picture;
    if (picture->title.length)
        px_svg_heading(out, px_buffer_text(&picture->title), "bold");
    picture->title.length = 0;
    px_svg_heading(out, caption, "normal");
    px_buffer_printf(&out->text, "<g class=\"panel\" transform=\"translate(10 %s)\">\n",
                     pixels(picture->height + 6).text);
    picture->width = fmax(picture->width, width + 20);
    picture->height += height + 16;
}

void px_svg_begin(px_out *out, double width, double height, const char *caption) {
    if (out->picture) {
        begin_panel(out, width, height, caption);
        return;
    }
    px_number w = pixels(width), h = pixels(height);
    px_buffer_put(&out->text, "<figure><figcaption>");
    px_html_text(out, caption);
    px_buffer_put(&out->text, "</figcaption>\n<svg role=\"img\" aria-label=\"");
    px_html_text(out, caption);
    px_buffer_printf(&out->text, "\" width=\"%s\" height=\"%s\" viewBox=\"0 0 %s %s\">\n", w.text, h.text,
                     w.text, h.text);
}

void px_svg_end(px_out *out) {
    px_buffer_put(&out->text, out->picture ? "</g>\n" : "</svg></figure>\n");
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

void px_svg_upright_label(px_out *out, double x, double y, const char *text) {
    px_buffer_printf(&out->text, "<g transform=\"translate(%s %s) rotate(-90)\">", px_fixed(x, 0).text,
                     pixels(y).text);
    px_svg_label(out, 0, 0, "middle", text);
    px_buffer_put(&out->text, "</g>\n");
}

void px_svg_group(px_out *out, px_buffer *tooltip) {
    px_buffer_put(&out->text, "<g><title>");
    px_html_take(out, tooltip);
    px_buffer_put(&out->text, "</title>");
}

void px_svg_end_group(px_out *out) {
    px_buffer_put(&out->text, "</g>\n");
}

void px_say_label(px_buffer *text, const char *name, bool ours, size_t most) {
    const char *tail = name + (strlen(name) > most ? strlen(name) - most : 0);
    while (((unsigned char)*tail & 0xc0) == 0x80)
        tail++;
    if (ours)
        px_say_name(text, name);
    else
        px_buffer_printf(text, "%s%s", tail > name ? "..." : "", tail);
}

double px_label_width(const char *text) {
    return 6.5 * (double)px_text_width(text, strlen(text));
}

void px_svg_key(px_out *out, double x, double y, const char *name, const char *color) {
    px_svg_box(out, x, y - 9, 10, 10, color, NULL);
    px_svg_label(out, x + 13, y, "start", name);
}
