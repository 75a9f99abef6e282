/* Shapes for inline SVG, in pixels. */
#ifndef PX_RENDER_CHARTS_SVG_H
#define PX_RENDER_CHARTS_SVG_H

#include "base/number.h"
#include "render/output.h"

/* A line above the next panel of a picture. */
void px_svg_heading(px_out *out, const char *text, const char *weight);
/* Opens a figure. The shapes that have a tooltip take it, and clear it. */
void px_svg_begin(px_out *out, double width, double height, const char *caption);
void px_svg_end(px_out *out);
void px_svg_box(px_out *out, double x, double y, double width, double height, const char *color,
                px_buffer *tooltip);
void px_svg_dot(px_out *out, double x, double y, const char *color, px_buffer *tooltip);
void px_svg_line(px_out *out, double x1, double y1, double x2, double y2, const char *css_class);
/* `anchor` is start, middle or end. */
void px_svg_label(px_out *out, double x, double y, const char *anchor, const char *text);
/* Centred on a point at the left edge, and read upwards. */
void px_svg_upright_label(px_out *out, double x, double y, const char *text);
/* The shapes up to px_svg_end_group share the tooltip. */
void px_svg_group(px_out *out, px_buffer *tooltip);
void px_svg_end_group(px_out *out);
/* An entry of a legend. */
void px_svg_key(px_out *out, double x, double y, const char *name, const char *color);
/* What a label is called: a name of ours in words, or the last `most` bytes of the user's, which is where
 * paths and names differ. */
void px_say_label(px_buffer *text, const char *name, bool ours, size_t most);
/* The pixels that a label takes, about. */
double px_label_width(const char *text);

#endif
