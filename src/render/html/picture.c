/* A chart as an SVG file. */
#include "render/html/forms.h"

#include "render/html/charts/charts.h"

void px_svg_calls(px_out *out, const proffx_table *table) {
    px_buffer_put(&out->text, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    px_chart_flame(out, table);
}
