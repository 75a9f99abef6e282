/* Speed-up against cores. */
#include "render/charts/charts.h"

#include "render/charts/colors.h"
#include "render/charts/plot.h"

#include <math.h>

static double x_of(const px_plot *plot, const proffx_table *curves, size_t row) {
    return px_plot_x(plot, px_get_number(curves, PX_SPEEDUPS.cores, row));
}

/* A line from the job before, where both ends are known. */
static void join_points(const px_plot *plot, const proffx_table *curves, size_t row, px_number_column curve,
                        const char *css_class) {
    double before = px_get_number(curves, curve, row - 1), now = px_get_number(curves, curve, row);
    if (before > 0 && now > 0)
        px_svg_line(plot->out, x_of(plot, curves, row - 1), px_plot_y(plot, before), x_of(plot, curves, row),
                    px_plot_y(plot, now), css_class);
}

static void draw_job(const px_plot *plot, const proffx_table *table, size_t row, double x) {
    double speedup = px_get_number(table, PX_SCALE.speedup, row);
    px_buffer tip = {0};
    if (!(speedup > 0))
        return;
    px_buffer_printf(&tip, "%s processes: speed-up %s, efficiency %s %%",
                     px_fixed(px_get_number(table, PX_SCALE.processes, row), 0).text,
                     px_rounded(speedup, 4).text,
                     px_fixed(px_get_number(table, PX_SCALE.efficiency, row), 1).text);
    px_svg_dot(plot->out, x, px_plot_y(plot, speedup), PX_BLUE, &tip);
}

static px_plot plot_for(px_out *out, px_slice jobs, const proffx_table *curves) {
    px_axis x = {px_get_number(curves, PX_SPEEDUPS.cores, jobs.first),
                 px_get_number(curves, PX_SPEEDUPS.cores, jobs.end - 1), true, false,
                 "cores (processes x threads)"};
    px_axis y = {1, px_get_number(curves, PX_SPEEDUPS.ideal, jobs.end - 1), true, false, "speed-up"};
    for (size_t row = jobs.first; row < jobs.end; row++) {
        double speedup = px_get_number(jobs.table, PX_SCALE.speedup, row);
        y.low = speedup > 0 ? fmin(y.low, speedup) : y.low;
        y.high = fmax(y.high, speedup);
    }
    return (px_plot){out, x, y, 520, 320};
}

void px_chart_speedup(px_out *out, px_slice jobs) {
    const proffx_table *curves = px_get_part(jobs.table, &PX_SPEEDUPS.schema);
    px_plot plot = plot_for(out, jobs, curves);
    px_plot_begin(&plot, "Speed-up: measured (dots), ideal (dashed) and the Amdahl fit (solid)");
    for (size_t row = jobs.first + 1; row < jobs.end; row++) {
        join_points(&plot, curves, row, PX_SPEEDUPS.ideal, "guide");
        join_points(&plot, curves, row, PX_SPEEDUPS.fitted, "fit");
    }
    for (size_t row = jobs.first; row < jobs.end; row++)
        draw_job(&plot, jobs.table, row, x_of(&plot, curves, row));
    px_svg_end(out);
}
