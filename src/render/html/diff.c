#include "render/html/forms.h"

#include "render/html/charts/charts.h"
#include "render/html/page.h"
#include "render/html/table.h"
#include "render/sentences.h"

static void put_sides(px_out *out, const proffx_table *table) {
    px_buffer text = {0};
    px_buffer_printf(&text, "Base: %s. New: %s. A ratio is base over new.", px_get_attribute(table, "base"),
                     px_get_attribute(table, "new"));
    if (*px_get_attribute(table, "gate"))
        px_buffer_printf(&text, " Gate: %s.", px_get_attribute(table, "gate"));
    px_html_paragraph(out, &text);
}

static void put_details(px_out *out, px_slice region) {
    px_buffer_put(&out->text, "<div class=\"charts\">\n");
    px_html_table(out, region,
                  (const char *[]){PX_DIFF.name.name, PX_DIFF.base.name, PX_DIFF.new.name, PX_DIFF.saved.name,
                                   PX_DIFF.ratio.name, PX_DIFF.change.name, NULL});
    px_chart_savings(out, (px_slice){region.table, region.first + 1, region.end});
    px_buffer_put(&out->text, "</div>\n");
}

void px_html_diff(px_out *out, const proffx_table *table) {
    px_slice region = {.table = table};
    px_html_begin(out, "proffx diff");
    put_sides(out, table);
    for (size_t sections = 0; sections < PX_HTML_MOST_ROWS && px_slice_next_comparison(&region); sections++) {
        px_buffer text = {0};
        px_html_heading(out, table, region.first);
        px_say_change(&text, table, region.first);
        px_html_paragraph(out, &text);
        if (sections < PX_HTML_MOST_SECTIONS)
            put_details(out, region);
    }
    px_html_more_regions(out, region);
    px_html_end(out, table);
}
