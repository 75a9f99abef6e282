/* Okabe and Ito's colours, which readers with any common colour blindness can tell apart. */
#ifndef PX_RENDER_CHARTS_COLORS_H
#define PX_RENDER_CHARTS_COLORS_H

#include "render/slices.h"

#define PX_BLUE "#0072b2"
#define PX_SKY "#56b4e9"
#define PX_GREEN "#009e73"
#define PX_YELLOW "#f0e442"
#define PX_ORANGE "#e69f00"
#define PX_RED "#d55e00"
#define PX_PURPLE "#cc79a7"
#define PX_GREY "#999999"
#define PX_BUSY "#3c4650"

typedef struct px_color {
    char text[8];
} px_color;

/* Of a group of cycle accounting; grey for any other name. */
const char *px_group_color(const char *group);
/* One of `count` shades of a colour, from dark to light. */
px_color px_shade(const char *color, size_t index, size_t count);
/* A bucket's own shade of its group's colour. `group` is the column that names the groups. */
px_color px_bucket_color(px_slice buckets, px_text_column group, size_t row);

#endif
