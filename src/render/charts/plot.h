/* A chart with two axes. */
#ifndef PX_RENDER_CHARTS_PLOT_H
#define PX_RENDER_CHARTS_PLOT_H

#include "render/charts/svg.h"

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
/* Draws one of the plot's two axes, in a figure that is open, and may widen it likewise. */
void px_plot_draw_axis(const px_plot *plot, px_axis *axis);
/* The same, with room for a legend to the right of the plot. */
void px_plot_begin_beside(px_plot *plot, const char *caption, double legend_width);
double px_plot_x(const px_plot *plot, double value);
double px_plot_y(const px_plot *plot, double value);
/* Whether the user gave a range. */
bool px_plot_is_cut(const px_plot *plot);
/* Between these two, nothing shows outside it. */
void px_plot_clip(const px_plot *plot);
void px_plot_unclip(const px_plot *plot);
/* Whether a place, in pixels, lies within the axes. */
bool px_plot_holds(const px_plot *plot, double x, double y);
/* A box between two points given in the axes' values. It takes the tooltip, and clears it. */
void px_plot_bar(const px_plot *plot, double left, double right, double bottom, double top, const char *color,
                 px_buffer *tooltip);
/* Labels the bar at `place` of a bare axis, on which bars are one wide. */
void px_plot_label_bar(const px_plot *plot, size_t place, const char *label);

#endif
