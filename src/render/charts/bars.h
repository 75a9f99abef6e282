/* A chart of labelled horizontal bars. */
#ifndef PX_RENDER_CHARTS_BARS_H
#define PX_RENDER_CHARTS_BARS_H

#include "render/charts/colors.h"
#include "render/output.h"

enum { PX_MOST_LABELLED_BARS = 32 };

typedef struct px_bar {
    const char *name;  /* ours, for the tooltip */
    const char *label; /* NULL for the name in words */
    double value;
    px_color color;
    double seconds; /* what the value comes to, for the tooltip; 0 if nothing */
} px_bar;

typedef struct px_bars {
    const char *caption, *unit;
    double whole; /* the scale reaches at least this far */
    px_bar items[PX_MOST_LABELLED_BARS];
    size_t count;
} px_bars;

/* Leaves out a bar without a value, and those that find no room. */
void px_bars_add(px_bars *bars, px_bar bar);
/* One SVG, or nothing without bars. */
void px_bars_draw(px_out *out, const px_bars *bars);

#endif
