/* Charts as SVG files. */
#include "render/charts/charts.h"

#include "base/memory.h"
#include "render/charts/charts.h"
#include "render/charts/compared.h"
#include "render/charts/svg.h"
#include "render/threads.h"
#include "table/parts_plot.h"

#include <string.h>

#define DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

void px_svg_calls(px_out *out, const proffx_table *table) {
    px_buffer_put(&out->text, DECLARATION);
    px_chart_flame(out, table);
}

/* One CMG, unless the user chose the threads, which publishes them. */
static void draw_accounting(px_out *out, const px_section *section) {
    px_slice threads = px_section_threads(section);
    bool chosen = proffx_table_find_part(section->report, PX_THREAD_ROWS.schema.kind);
    if (!px_slice_size(threads) && !chosen)
        px_chart_breakdown(out, section);
    for (px_slice view = {0}; px_next_view(threads, &view);) {
        px_chart_threads(out, section, threads, view);
        if (!chosen)
            break;
    }
}

static void draw_balance(px_out *out, const px_section *section) {
    px_chart_heat(out, section);
    px_chart_samples(out, section);
}

static void set_title(px_out *out, const char *profile, const proffx_table *table, size_t row) {
    px_buffer *title = &out->picture->title;
    title->length = 0;
    px_buffer_printf(title, "%s%s", profile, *profile && table ? ": " : "");
    if (table)
        px_region_title(title, table, row);
}

static void draw_regions(px_out *out, const char *profile, const proffx_table *report,
                         void (*draw)(px_out *out, const px_section *section)) {
    for (px_section section = {.report = report}; px_section_next(&section);) {
        set_title(out, profile, report, section.row);
        if (section.row < PX_MOST_PLOTTED_REGIONS)
            draw(out, &section);
    }
}

static void draw_report(px_out *out, const char *chart, const char *profile, const proffx_table *report) {
    set_title(out, profile, NULL, 0);
    if (strcmp(chart, "roofline") == 0)
        px_chart_roofline(out, report);
    else
        draw_regions(out, profile, report,
                     strcmp(chart, "mix") == 0       ? px_chart_mix
                     : strcmp(chart, "balance") == 0 ? draw_balance
                                                     : draw_accounting);
}

static void draw_comparison(px_out *out, const char *chart, const proffx_table *compared) {
    for (px_slice rows = {.table = compared}; px_slice_next_compared(&rows);) {
        set_title(out, "", compared, px_compared_region(rows));
        (strcmp(chart, "roofline") == 0  ? px_chart_compared_roofline
         : strcmp(chart, "compare") == 0 ? px_chart_against_parameter
                                         : px_chart_compared_stacks)(out, rows);
    }
}

static void draw_plot(px_out *out, const proffx_table *plot) {
    const proffx_table *sources = px_get_part(plot, &PX_SOURCES.schema),
                       *compared = px_get_part(sources, &PX_COMPARE.schema);
    const char *chart = px_get_attribute(plot, PX_PLOT_CHART);
    if (compared)
        draw_comparison(out, chart, compared);
    for (size_t i = 0; i < proffx_table_row_count(sources); i++)
        draw_report(out, chart, px_get_text(sources, PX_SOURCES.profile, i), proffx_table_part(sources, i));
}

static void set_frame(px_out *out, const proffx_table *frame) {
    for (size_t axis = PROFFX_AXIS_X; axis <= PROFFX_AXIS_Y; axis++) {
        out->picture->axes[axis].column = px_get_text(frame, PX_FRAME.column, axis);
        out->picture->axes[axis].low = px_get_number(frame, PX_FRAME.low, axis);
        out->picture->axes[axis].high = px_get_number(frame, PX_FRAME.high, axis);
    }
    if (*px_get_text(frame, PX_FRAME.title, 0))
        px_svg_heading(out, px_get_text(frame, PX_FRAME.title, 0), "bold");
}

/* The lines are as in page.css. The size is known only once all is drawn. */
void px_svg_plot(px_out *out, const proffx_table *table) {
    px_picture picture = {0};
    px_out body = {.picture = &picture};
    set_frame(&body, px_get_part(table, &PX_FRAME.schema));
    draw_plot(&body, table);
    px_number width = px_fixed(picture.width, 0), height = px_fixed(picture.height, 0);
    px_buffer_printf(
        &out->text,
        DECLARATION
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%s\" height=\"%s\" viewBox=\"0 0 %s %s\" "
        "font-family=\"Helvetica, Arial, sans-serif\" font-size=\"11\">\n"
        "<style>line.grid{stroke:#e3e3e3} line.axis{stroke:#555} line.roof{stroke:#222;stroke-width:2} "
        "line.guide{stroke:#555;stroke-dasharray:4 3} line.tie{stroke:#888;stroke-dasharray:1 2} "
        "line.lesser{stroke:#aaa;stroke-width:2}</style>\n"
        "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n%s</svg>\n",
        width.text, height.text, width.text, height.text, px_buffer_text(&body.text));
    px_out_release(out, &body.text);
    px_out_release(out, &picture.title);
}
