/* A region's cycle accounting, a bar for each bucket. */
#include "render/charts/charts.h"

#include "render/charts/bars.h"

void px_chart_buckets(px_out *out, const px_section *section) {
    px_slice buckets = px_section_rows(section, &PX_ACCOUNTING.schema);
    px_bars bars = {.caption = "Cycle accounting of the whole job [%]", .unit = "%"};
    for (size_t row = buckets.first; row < buckets.end; row++)
        px_bars_add(&bars, (px_bar){.name = px_get_text(buckets.table, PX_ACCOUNTING.name, row),
                                    .value = px_get_number(buckets.table, PX_ACCOUNTING.percent, row),
                                    .color = px_bucket_color(buckets, PX_ACCOUNTING.group, row),
                                    .seconds = px_get_number(buckets.table, PX_ACCOUNTING.seconds, row)});
    px_bars_draw(out, &bars);
}
