#include "render/html/forms.h"

#include "base/embedded.h"
#include "base/memory.h"
#include "render/html/charts/compared.h"
#include "render/html/page.h"
#include "render/html/table.h"

extern const px_embedded px_compare_script[];

/* The heading names the region, and the warnings give the gist of the notes. */
static void put_table(px_out *out, px_slice rows) {
    const proffx_table *table = rows.table;
    const char **names = px_zeroed(proffx_table_column_count(table) + 1, sizeof *names), **next = names;
    for (size_t i = 0; names && i < proffx_table_column_count(table); i++)
        if ((i < px_parameters_end(table) || i >= proffx_table_key_count(table)) &&
            i != proffx_table_find_column(table, PX_COMPARE.note.name))
            *next++ = proffx_table_column_name(table, i);
    if (names)
        px_html_table(out, rows, names);
    out->text.failed |= !names;
    free(names);
}

static void put_charts(px_out *out, px_slice rows) {
    px_chart_compared_stacks(out, rows);
    px_buffer_put(&out->text, "<div class=\"charts\">\n");
    px_chart_compared_roofline(out, rows);
    px_chart_against_parameter(out, rows);
    px_buffer_put(&out->text, "</div>\n");
}

static void put_region(px_out *out, px_slice rows) {
    px_buffer text = {0};
    if (px_compared_region(rows) < rows.end) {
        px_html_heading(out, rows.table, px_compared_region(rows));
        px_say_best(&text, rows);
        px_html_paragraph(out, &text);
        put_charts(out, rows);
    }
    put_table(out, rows);
}

void px_html_compare(px_out *out, const proffx_table *table) {
    px_slice rows = {.table = table};
    px_html_begin(out, "proffx compare");
    if (proffx_table_warning_count(table))
        px_buffer_put(&out->text, "<p class=\"muted\">Mind the warnings at the end of the page.</p>\n");
    for (size_t sections = 0; sections < PX_HTML_MOST_SECTIONS && px_slice_next_compared(&rows); sections++)
        put_region(out, rows);
    px_html_more_regions(out, rows);
    px_buffer_printf(&out->text, "<script>%s</script>\n", px_compare_script->text);
    px_html_end(out, table);
}
