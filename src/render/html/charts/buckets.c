/* A region's cycle accounting, a bar for each bucket. */
#include "render/html/charts/charts.h"

#include "render/html/colors.h"
#include "render/html/svg.h"

#include <math.h>

enum { LEFT = 120, STEP = 15, LONGEST_BAR = 200 };

static void draw_bucket(px_out *out, const proffx_table *table, size_t row, double y, double most) {
    double percent = px_get_number(table, PX_ACCOUNTING.percent, row),
           width = fmax(percent, 0) / most * LONGEST_BAR;
    px_buffer tip = {0};
    px_buffer_printf(&tip, "%s (%s): %s %%, %s s", px_get_text(table, PX_ACCOUNTING.description, row),
                     px_get_text(table, PX_ACCOUNTING.group, row), px_fixed(percent, 2).text,
                     px_rounded(px_get_number(table, PX_ACCOUNTING.seconds, row), 3).text);
    px_svg_label(out, LEFT - 6, y + 10, "end", px_get_text(table, PX_ACCOUNTING.name, row));
    px_svg_box(out, LEFT, y, fmax(width, 0.5), STEP - 3,
               px_group_color(px_get_text(table, PX_ACCOUNTING.group, row)), &tip);
    px_svg_label(out, LEFT + width + 4, y + 10, "start", px_fixed(percent, 1).text);
}

void px_chart_buckets(px_out *out, const px_section *section) {
    px_slice buckets = px_section_rows(section, &PX_ACCOUNTING.schema);
    double most = fmax(px_slice_max(buckets, PX_ACCOUNTING.percent), 1);
    if (px_slice_size(buckets) == 0)
        return;
    px_svg_begin(out, 360, STEP * (double)px_slice_size(buckets) + 8, "Cycle accounting [%]");
    for (size_t i = 0; i < px_slice_size(buckets); i++)
        draw_bucket(out, buckets.table, buckets.first + i, 4 + STEP * (double)i, most);
    px_svg_end(out);
}
