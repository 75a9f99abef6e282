/* Buffered output to a caller's stream. A failure is remembered and reported by px_out_finish. */
#ifndef PX_RENDER_OUTPUT_H
#define PX_RENDER_OUTPUT_H

#include "base/buffer.h"

/* Figures one below the other in an SVG file. */
typedef struct px_picture {
    double width, height; /* so far */
    px_buffer title;      /* of the next figure, which empties it */
    struct {
        const char *column; /* "" where the chart has its own */
        double low, high;   /* NaN where the chart chooses */
    } axes[2];
} px_picture;

typedef struct px_out {
    px_buffer text; /* add to it freely, and call px_out_drain now and then */
    FILE *stream;
    int failure; /* an errno */
    bool color;
    px_picture *picture; /* NULL in a page; otherwise there is no stream */
} px_out;

/* Writes the text out if there is much of it. False once anything has failed. */
bool px_out_drain(px_out *out);
/* Writes the rest, flushes, and releases the buffer. */
proffx_status px_out_finish(px_out *out, proffx_error *error);
/* Clears a buffer that was used on the way, and keeps its failure. */
void px_out_release(px_out *out, px_buffer *scratch);

#endif
