/* Room for labels in a chart, among what is drawn already. */
#ifndef PX_RENDER_CHARTS_PLACES_H
#define PX_RENDER_CHARTS_PLACES_H

#include "render/output.h"

typedef struct px_spot {
    double x, y;
} px_spot;

typedef struct px_room {
    double x, y, width, height;
} px_room;

typedef struct px_places {
    px_room within, taken[1024];
    size_t count;
} px_places;

/* Once `taken` is full, labels may cover what comes after. */
void px_take_room(px_places *places, px_room room);
void px_take_line(px_places *places, px_spot from, px_spot to, double thickness);
/* Draws the label as near to its dot as there is room, or not at all. */
void px_place_label(px_out *out, px_places *places, px_spot dot, const char *text);

#endif
