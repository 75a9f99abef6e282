/* A region's time in each run. */
#include "render/charts/charts.h"

#include "render/charts/colors.h"
#include "render/charts/plot.h"

#include <math.h>

static void draw_run(const px_plot *plot, const proffx_table *table, size_t row, size_t place) {
    double time = px_get_number(table, PX_RUN_TIMES.elapsed_time, row),
           disturbed = px_get_number(table, PX_RUN_TIMES.disturbed_processes, row), x = (double)place;
    px_number run = px_fixed(px_get_number(table, PX_RUN_TIMES.run, row), 0);
    px_buffer tip = {0};
    px_plot_label_bar(plot, place, run.text);
    if (isnan(time))
        return;
    px_buffer_printf(&tip, "run %s: %s s; disturbed processes: %s", run.text, px_rounded(time, 5).text,
                     px_fixed(disturbed, 0).text);
    px_plot_bar(plot, x + 0.15, x + 0.85, plot->y.low, time, disturbed > 0 ? PX_RED : PX_SKY, &tip);
    if (disturbed > 0)
        px_svg_label(plot->out, px_plot_x(plot, x + 0.5), px_plot_y(plot, time), "middle", "*");
}

void px_chart_run_times(px_out *out, const px_section *section) {
    px_slice runs = px_section_rows(section, &PX_RUN_TIMES.schema);
    px_axis x = {0, (double)px_slice_size(runs), false, true, "run (* disturbed; dashed: the median)"};
    px_axis y = {0, px_slice_max(runs, PX_RUN_TIMES.elapsed_time) * 1.08, false, false, "time [s]"};
    px_plot plot = {out, x, y, 500, 180};
    if (px_slice_size(runs) < 2)
        return;
    px_plot_begin(&plot, "Time by run");
    for (size_t row = runs.first; row < runs.end; row++)
        draw_run(&plot, runs.table, row, row - runs.first);
    double median = px_plot_y(&plot, px_get_number(section->report, PX_REPORT.elapsed_median, section->row));
    px_svg_line(out, px_plot_x(&plot, x.low), median, px_plot_x(&plot, x.high), median, "guide");
    px_svg_end(out);
}
