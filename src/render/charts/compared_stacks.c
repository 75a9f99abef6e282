/* Each profile's time as a bar, split by the groups of cycle accounting. */
#include "render/charts/compared.h"

#include "base/memory.h"
#include "render/charts/colors.h"
#include "render/charts/stacks.h"
#include "render/doc/doc.h"

#include <math.h>

/* Returns the seconds that are accounted for. */
static double fill_bar(px_stack *bar, const proffx_table *table, size_t row) {
    double accounted = 0;
    bar->name = px_get_text(table, PX_COMPARE.profile, row);
    bar->remark = !px_row_has_region(table, row) ? "could not be read"
                  : px_is_best(table, row)       ? "best"
                                                 : NULL;
    bar->time = px_get_number(table, PX_COMPARE.elapsed_median, row);
    for (size_t group = 0; group < PX_BREAKDOWN_GROUPS; group++) {
        bar->seconds[group] = fmax(px_compared(table, px_breakdown_group(group), row), 0);
        accounted += bar->seconds[group];
    }
    bar->seconds[PX_BREAKDOWN_GROUPS] = fmax(bar->time - accounted, 0);
    return accounted;
}

void px_chart_compared_stacks(px_out *out, px_slice rows) {
    size_t count = PX_MIN(px_slice_size(rows), PX_PAGE_MOST_ROWS);
    char caption[128];
    px_stacks stacks = {caption, px_zeroed(count, sizeof(px_stack)), count, .layer_count = PX_MOST_LAYERS,
                        .ours = true};
    double accounted = 0;
    out->text.failed |= !stacks.bars;
    if (!stacks.bars)
        return;
    for (size_t i = 0; i < PX_BREAKDOWN_GROUPS; i++)
        stacks.layers[i] = (px_layer){px_breakdown_group(i).name, px_group_color(px_breakdown_group(i).name)};
    stacks.layers[PX_BREAKDOWN_GROUPS] = (px_layer){"unaccounted", PX_UNACCOUNTED_COLOR};
    for (size_t i = 0; i < count; i++)
        accounted += fill_bar(&stacks.bars[i], rows.table, rows.first + i);
    stacks.plain = !(accounted > 0);
    snprintf(caption, sizeof caption, "%s%s",
             !stacks.plain ? "Time, with the mean thread's cycle accounting"
                           : "Time (these profiles have no cycle accounting)",
             count < px_slice_size(rows) ? ", of the table's first rows" : "");
    px_chart_stacks(out, &stacks);
    free(stacks.bars);
}
