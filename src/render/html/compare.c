#include "render/html/forms.h"

#include "base/embedded.h"
#include "base/memory.h"
#include "render/html/charts/compared.h"
#include "render/html/page.h"
#include "render/html/table.h"

#include <string.h>

extern const px_embedded px_compare_script[];

/* A parameter, and a column that was asked for, keep the name that the user gave. */
static px_shown shown_as(const char *name) {
    const px_shown own[] = {{PX_COMPARE.profile.name, NULL, false},
                            {PX_COMPARE.processes.name, NULL, false},
                            {PX_COMPARE.threads.name, "Threads in all", false},
                            {PX_COMPARE.elapsed_median.name, NULL, false},
                            {PX_COMPARE.speedup.name, NULL, false},
                            {PX_COMPARE.gflops.name, NULL, false},
                            {PX_COMPARE.peak_ratio.name, NULL, false},
                            {PX_COMPARE.precision_peak_ratio.name, NULL, false},
                            {PX_COMPARE.memory_throughput.name, NULL, false},
                            {PX_COMPARE.bound.name, NULL, true},
                            {PX_COMPARE.cause.name, NULL, true},
                            {PX_COMPARE.unlike.name, NULL, false},
                            {PX_COMPARE.error.name, NULL, false}};
    for (size_t i = 0; i < PX_COUNT(own); i++)
        if (strcmp(own[i].name, name) == 0)
            return own[i];
    return (px_shown){name, name, false};
}

/* The heading names the region, and the warnings give the gist of the notes. */
static void put_table(px_out *out, px_slice rows) {
    const proffx_table *table = rows.table;
    px_shown *columns = px_zeroed(proffx_table_column_count(table) + 1, sizeof *columns), *next = columns;
    for (size_t i = 0; columns && i < proffx_table_column_count(table); i++)
        if ((i < px_parameters_end(table) || i >= proffx_table_key_count(table)) &&
            i != proffx_table_find_column(table, PX_COMPARE.note.name) && px_compared_adds(rows, i))
            *next++ = shown_as(proffx_table_column_name(table, i));
    if (columns)
        px_html_table(out, rows, columns);
    out->text.failed |= !columns;
    free(columns);
}

static void put_charts(px_out *out, px_slice rows) {
    px_chart_compared_stacks(out, rows);
    px_chart_compared_roofline(out, rows);
    px_chart_against_parameter(out, rows);
}

static void put_region(px_out *out, px_slice rows) {
    px_buffer text = {0};
    if (px_compared_region(rows) < rows.end) {
        px_html_heading(out, rows.table, px_compared_region(rows));
        px_say_best(&text, rows);
        px_html_paragraph(out, &text, rows.table);
        put_charts(out, rows);
    }
    put_table(out, rows);
}

static void put_title(px_out *out, const proffx_table *table) {
    size_t column = proffx_table_find_column(table, PX_COMPARE.profile.name),
           count = proffx_table_dictionary_size(table, column);
    px_buffer title = {0};
    px_buffer_put(&title, px_get_text(table, PX_COMPARE.profile, 0));
    if (count > 1)
        px_buffer_printf(&title, " and %zu more", count - 1);
    px_buffer_put(&title, count ? " - proffx compare" : "proffx compare");
    px_html_begin(out, px_buffer_text(&title));
    px_out_release(out, &title);
}

void px_html_compare(px_out *out, const proffx_table *table) {
    px_slice rows = {.table = table};
    put_title(out, table);
    px_html_mind_warnings(out, table);
    for (size_t sections = 0; sections < PX_HTML_MOST_SECTIONS && px_slice_next_compared(&rows); sections++)
        put_region(out, rows);
    px_html_more_regions(out, rows);
    px_buffer_printf(&out->text, "<script>%s</script>\n", px_compare_script->text);
    px_html_end(out, table);
}
