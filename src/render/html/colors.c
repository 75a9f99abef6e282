#include "render/html/colors.h"

#include "base/memory.h"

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
