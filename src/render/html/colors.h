/* Okabe and Ito's colours, which readers with any common colour blindness can tell apart. */
#ifndef PX_RENDER_HTML_COLORS_H
#define PX_RENDER_HTML_COLORS_H

#include "table/parts.h"

#define PX_BLUE "#0072b2"
#define PX_SKY "#56b4e9"
#define PX_GREEN "#009e73"
#define PX_YELLOW "#f0e442"
#define PX_ORANGE "#e69f00"
#define PX_RED "#d55e00"
#define PX_PURPLE "#cc79a7"
#define PX_GREY "#999999"

/* Of a group of cycle accounting; grey for any other name. */
const char *px_group_color(const char *group);

#endif
