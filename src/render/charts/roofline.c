/* Each region's rate against its arithmetic intensity, under the job's roofs. */
#include "render/charts/charts.h"

#include "base/memory.h"
#include "render/charts/colors.h"
#include "render/charts/roofs.h"

#include <math.h>

enum { MOST_DOTS = 200 };

static void add_point(px_roofline *chart, const proffx_table *report, size_t row) {
    const proffx_table *points = px_get_part(report, &PX_ROOF_POINTS.schema);
    const char *bound = px_get_text(report, PX_REPORT.bound, row);
    px_point point = {.gflops = px_get_number(report, PX_REPORT.gflops, row),
                      .intensity = px_get_number(points, PX_ROOF_POINTS.intensity, row),
                      .l2_intensity = px_get_number(points, PX_ROOF_POINTS.l2_intensity, row),
                      .kind = bound,
                      .color = px_group_color(bound),
                      .labelled = row < PX_MOST_ROOF_LABELS};
    if (isnan(point.gflops) || isnan(px_get_number(report, PX_REPORT.memory_throughput, row)))
        return;
    px_region_title(&point.name, report, row);
    chart->points[chart->count++] = point;
}

void px_chart_roofline(px_out *out, const proffx_table *report) {
    const proffx_table *roofs = px_get_part(report, &PX_ROOFS.schema);
    size_t rows = proffx_table_row_count(report);
    char caption[96] = "Roofline of the job";
    if (proffx_table_row_count(roofs) == 0)
        return;
    px_roofline chart = {caption, "bound", .points = px_array(MOST_DOTS, sizeof(px_point))};
    for (size_t i = 0; i < PX_ROOF_COUNT; i++)
        chart.roofs[i] = px_get_number(roofs, px_roof_at(i).column, 0);
    for (size_t row = 0; chart.points && row < PX_MIN(rows, MOST_DOTS); row++)
        add_point(&chart, report, row);
    if (chart.count < rows)
        snprintf(caption, sizeof caption, "Roofline of the job; regions left off: %zu", rows - chart.count);
    px_draw_roofline(out, &chart);
}
