/* HTML pages that work offline: one file, inline SVG, and a few lines of script to sort tables. */
#ifndef PX_HTML_H
#define PX_HTML_H

#include "render/sections.h"

void px_html_begin(px_out *out, const char *title);
/* Lists the table's warnings and closes the page. */
void px_html_end(px_out *out, const proffx_table *table);
/* Escapes anything; a very long text is cut, which bounds the page. */
void px_html_text(px_out *out, const char *text);
/* The same, and clears the buffer. */
void px_html_take(px_out *out, px_buffer *text);
void px_html_region(px_out *out, const proffx_table *table, size_t row);
/* A sortable table of those named columns that hold anything, up to `most` rows. "region" is the whole title.
 */
void px_html_table(px_out *out, px_slice slice, const char *const *columns, size_t most);

/* A chart with two axes. */
typedef struct px_axis {
    double low, high;
    bool logarithmic, bare; /* bare: the caller labels it */
    const char *title;
} px_axis;

typedef struct px_plot {
    px_out *out;
    px_axis x, y;
    double width, height;
} px_plot;

/* Opens a figure, which px_svg_end closes, and draws the axes, which it may widen to round numbers. */
void px_plot_begin(px_plot *plot, const char *caption);
double px_plot_x(const px_plot *plot, double value);
double px_plot_y(const px_plot *plot, double value);

/* In pixels. The shapes that have a tooltip take it, and clear it. */
void px_svg_begin(px_out *out, double width, double height, const char *caption);
void px_svg_end(px_out *out);
void px_svg_box(px_out *out, double x, double y, double width, double height, const char *color,
                px_buffer *tooltip);
void px_svg_dot(px_out *out, double x, double y, const char *color, px_buffer *tooltip);
void px_svg_line(px_out *out, double x1, double y1, double x2, double y2, const char *css_class);
/* `anchor` is start, middle or end. */
void px_svg_label(px_out *out, double x, double y, const char *anchor, const char *text);

/* Okabe and Ito's colours, which readers with any common colour blindness can tell apart. */
#define PX_BLUE "#0072b2"
#define PX_SKY "#56b4e9"
#define PX_GREEN "#009e73"
#define PX_YELLOW "#f0e442"
#define PX_ORANGE "#e69f00"
#define PX_RED "#d55e00"
#define PX_PURPLE "#cc79a7"
#define PX_GREY "#999999"

const char *px_group_color(const char *group);
void px_chart_roofline(px_out *out, const proffx_table *report);
void px_chart_buckets(px_out *out, px_slice accounting);
void px_chart_breakdown(px_out *out, px_slice breakdown, double processes);
void px_chart_samples(px_out *out, px_slice rank_samples);
void px_chart_heat(px_out *out, px_slice heat);
void px_chart_run_times(px_out *out, px_slice run_times, double median);
void px_chart_distribution(px_out *out, px_slice distribution);

#endif
