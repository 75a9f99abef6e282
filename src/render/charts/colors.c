#include "render/charts/colors.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *px_group_color(const char *group) {
    const struct {
        px_number_column group;
        const char *color;
    } colors[] = {{PX_BREAKDOWN.memory, PX_RED},      {PX_BREAKDOWN.load, PX_RED},
                  {PX_BREAKDOWN.cache, PX_ORANGE},    {PX_BREAKDOWN.execution, PX_BLUE},
                  {PX_BREAKDOWN.frontend, PX_YELLOW}, {PX_BREAKDOWN.barrier, PX_PURPLE},
                  {PX_BREAKDOWN.commit, PX_GREEN}};
    for (size_t i = 0; i < PX_COUNT(colors); i++)
        if (strcmp(group, colors[i].group.name) == 0)
            return colors[i].color;
    return PX_GREY;
}

/* From darker than the colour to over halfway to white, so that neighbours differ in grey print too. */
px_color px_shade(const char *color, size_t index, size_t count) {
    double light = count < 2    ? 0
                   : count == 2 ? 0.5 * (double)index
                                : 0.9 * (double)index / (double)(count - 1) - 0.3;
    unsigned long rgb = strtoul(color + 1, NULL, 16), mixed = 0;
    px_color shade;
    for (int shift = 16; shift >= 0; shift -= 8) {
        double channel = (double)(rgb >> shift & 255);
        mixed = mixed << 8 | (unsigned long)(channel + light * (light < 0 ? channel : 255 - channel));
    }
    snprintf(shade.text, sizeof shade.text, "#%06lx", mixed & 0xffffff);
    return shade;
}

px_color px_bucket_color(px_slice buckets, px_text_column group, size_t row) {
    const char *own = px_get_text(buckets.table, group, row);
    size_t before = 0, count = 0;
    for (size_t other = buckets.first; other < buckets.end; other++) {
        bool alike = strcmp(px_get_text(buckets.table, group, other), own) == 0;
        count += alike;
        before += alike && other < row;
    }
    return px_shade(px_group_color(own), before, count);
}
