#include "render/charts/places.h"

#include "base/memory.h"
#include "render/charts/svg.h"

#include <math.h>

enum { LINE = 13, TRIES = 60, PACE = 8 };

void px_take_room(px_places *places, px_room room) {
    if (places->count < PX_COUNT(places->taken))
        places->taken[places->count++] = room;
}

void px_take_line(px_places *places, px_spot from, px_spot to, double thickness) {
    int steps = 1 + (int)fmin(hypot(to.x - from.x, to.y - from.y) / PACE, 100);
    for (int i = 0; i <= steps; i++)
        px_take_room(places,
                     (px_room){from.x + (to.x - from.x) * i / steps - thickness / 2,
                               from.y + (to.y - from.y) * i / steps - thickness / 2, thickness, thickness});
}

static bool is_free(const px_places *places, px_room room) {
    px_room all = places->within;
    for (const px_room *other = places->taken; other < places->taken + places->count; other++)
        if (room.x < other->x + other->width && other->x < room.x + room.width &&
            room.y < other->y + other->height && other->y < room.y + room.height)
            return false;
    return room.x > all.x && room.x + room.width < all.x + all.width && room.y > all.y &&
           room.y + room.height < all.y + all.height;
}

/* Tries right and left of the dot, then further and further below and above. */
void px_place_label(px_out *out, px_places *places, px_spot dot, const char *text) {
    double width = px_label_width(text);
    for (int i = 0; i < TRIES; i++) {
        int lines = (i / 2 + 1) / 2 * (i / 2 % 2 ? 1 : -1);
        double x = dot.x + (i % 2 ? -9 : 9), y = dot.y + lines * LINE;
        px_room room = {i % 2 ? x - width : x, y - 6, width, 12};
        if (!is_free(places, room))
            continue;
        if (lines)
            px_svg_line(out, dot.x + (i % 2 ? -3 : 3), dot.y + (lines > 0 ? 4 : -4), x, y, "axis");
        px_svg_label(out, x, y + 4, i % 2 ? "end" : "start", text);
        px_take_room(places, room);
        return;
    }
}
