/* The roofline: points under roofs, be they the regions of a job or one region of several jobs. */
#ifndef PX_RENDER_CHARTS_ROOFS_H
#define PX_RENDER_CHARTS_ROOFS_H

#include "render/output.h"
#include "table/parts_plot.h"

enum { PX_MOST_ROOF_LABELS = 12 };

typedef struct px_point {
    px_buffer name;
    double gflops, intensity, l2_intensity; /* without an intensity it is off the scale */
    const char *kind, *color;               /* its entry in the legend; the kind is a name of ours */
    bool labelled;
} px_point;

typedef struct px_roofline {
    const char *caption, *legend;
    double roofs[PX_ROOF_COUNT];  /* NaN is not drawn; double precision and memory must be known */
    double lesser[PX_ROOF_COUNT]; /* in grey, memory and one ceiling of a smaller job; the rest are 0 */
    px_point *points;
    size_t count;
    bool joined; /* by arrows, in their order */
} px_roofline;

/* Frees the points and their names. `points` may be NULL, for want of memory. */
void px_draw_roofline(px_out *out, const px_roofline *roofline);

#endif
