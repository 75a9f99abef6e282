/* How many ranks take how long. */
#include "render/charts/charts.h"

#include "render/charts/colors.h"
#include "render/charts/plot.h"

static void draw_bin(const px_plot *plot, const proffx_table *table, size_t row) {
    double from = px_get_number(table, PX_DISTRIBUTION.from, row),
           to = px_get_number(table, PX_DISTRIBUTION.to, row),
           ranks = px_get_number(table, PX_DISTRIBUTION.processes, row);
    px_buffer tip = {0};
    if (ranks == 0)
        return;
    px_buffer_printf(&tip, "%s to %s s; ranks: %s", px_rounded(from, 5).text, px_rounded(to, 5).text,
                     px_fixed(ranks, 0).text);
    px_plot_bar(plot, from, to - (to - from) / 10, plot->y.low, ranks, PX_SKY, &tip);
}

void px_chart_distribution(px_out *out, const px_section *section) {
    px_slice bins = px_section_rows(section, &PX_DISTRIBUTION.schema);
    px_axis x = {px_get_number(bins.table, PX_DISTRIBUTION.from, bins.first),
                 px_slice_max(bins, PX_DISTRIBUTION.to), false, false, "time [s]"};
    px_axis y = {0.5, px_slice_max(bins, PX_DISTRIBUTION.processes) * 1.2, true, false, "ranks"};
    px_plot plot = {out, x, y, 500, 200};
    if (px_slice_size(bins) < 2)
        return;
    px_plot_begin(&plot, "Distribution of time over ranks");
    for (size_t row = bins.first; row < bins.end; row++)
        draw_bin(&plot, bins.table, row);
    px_svg_end(out);
}
