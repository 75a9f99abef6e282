/* A comparison as a table for each region, with the best marked. */
#include "render/views/views.h"

#include "base/embedded.h"
#include "base/memory.h"
#include "render/charts/compared.h"
#include "render/compared.h"

#include <math.h>
#include <string.h>

extern const px_embedded px_compare_script[];

/* A parameter, and a column that was asked for, keep the name that the user gave. */
static px_shown shown_as(const char *name) {
    const px_shown own[] = {{.name = PX_COMPARE.profile.name},
                            {.name = PX_COMPARE.processes.name},
                            {.name = PX_COMPARE.threads.name, .heading = "Threads in all"},
                            {.name = PX_COMPARE.elapsed_median.name},
                            {.name = PX_COMPARE.speedup.name},
                            {.name = PX_COMPARE.gflops.name},
                            {.name = PX_COMPARE.peak_ratio.name},
                            {.name = PX_COMPARE.precision_peak_ratio.name},
                            {.name = PX_COMPARE.memory_throughput.name},
                            {.name = PX_COMPARE.cause.name, .in_words = true},
                            {.name = PX_COMPARE.unlike.name},
                            {.name = PX_COMPARE.why.name, .heading = "Why"}};
    for (size_t i = 0; i < PX_COUNT(own); i++)
        if (strcmp(own[i].name, name) == 0)
            return own[i];
    return (px_shown){.name = name, .heading = name};
}

static bool is_named(const char *name, const char *const *names, size_t count) {
    while (count && strcmp(names[count - 1], name) != 0)
        count--;
    return count > 0;
}

static bool varies(px_slice rows, size_t column) {
    size_t first = px_compared_region(rows);
    for (size_t row = first; row < rows.end; row++)
        if (fabs(proffx_table_number(rows.table, column, row) -
                 proffx_table_number(rows.table, column, first)) > 0)
            return true;
    return false;
}

/* The heading names the region, errors follow the table, the warnings give the gist of the notes, and the
 * cause says more than the largest group of cycles. */
static bool is_shown(px_slice rows, size_t column) {
    const char *const never[] = {PX_COMPARE.note.name, PX_COMPARE.error.name, PX_COMPARE.bound.name},
                      *const sizes[] = {PX_COMPARE.processes.name, PX_COMPARE.threads.name};
    const char *name = proffx_table_column_name(rows.table, column);
    if (column < proffx_table_key_count(rows.table))
        return column < px_parameters_end(rows.table);
    return !is_named(name, never, PX_COUNT(never)) && px_compared_adds(rows, column) &&
           (!is_named(name, sizes, PX_COUNT(sizes)) || varies(rows, column));
}

static void put_table(px_doc *doc, px_slice rows) {
    const proffx_table *table = rows.table;
    px_shown *columns = px_zeroed(proffx_table_column_count(table) + 1, sizeof *columns), *next = columns;
    for (size_t i = 0; columns && i < proffx_table_column_count(table); i++)
        if (is_shown(rows, i))
            *next++ = shown_as(proffx_table_column_name(table, i));
    if (columns)
        px_doc_table(doc, (px_grid){rows, columns, .is_best = px_is_best});
    doc->out->text.failed |= !columns;
    free(columns);
}

static void put_region(px_doc *doc, px_slice rows) {
    px_buffer text = {0};
    px_doc_region(doc, rows.table, px_compared_region(rows), PX_NO_ANCHOR);
    px_say_best(&text, rows);
    px_doc_paragraph(doc, PX_PLAIN, &text);
    if (doc->writer == &px_text_writer)
        px_say_peaks(&text, rows);
    px_doc_paragraph(doc, PX_LITERAL, &text);
    px_out *canvas = px_doc_canvas(doc);
    if (canvas) {
        px_chart_compared_stacks(canvas, rows);
        px_chart_compared_roofline(canvas, rows);
        px_chart_against_parameter(canvas, rows);
    }
    put_table(doc, rows);
    double left = px_compared(rows.table, PX_COMPARED.left_out, rows.end - 1);
    if (left > 0)
        px_doc_say(doc, PX_ASIDE, "and %zu more", (size_t)left);
}

static void put_errors(px_doc *doc, px_slice rows) {
    for (size_t row = rows.first, said = 0; row < rows.end && px_doc_has_room(doc, said, PX_PAGE_MOST_ROWS);
         row++) {
        if (px_row_has_region(rows.table, row))
            continue;
        px_doc_say(doc, PX_LITERAL, "%s could not be read: %s",
                   px_get_text(rows.table, PX_COMPARE.profile, row),
                   px_get_text(rows.table, PX_COMPARE.error, row));
        said++;
    }
}

static void put_title(px_doc *doc, const proffx_table *table) {
    size_t column = proffx_table_find_column(table, PX_COMPARE.profile.name),
           count = proffx_table_dictionary_size(table, column);
    px_buffer title = {0};
    px_buffer_put(&title, px_get_text(table, PX_COMPARE.profile, 0));
    if (count > 1)
        px_buffer_printf(&title, " and %zu more", count - 1);
    px_buffer_put(&title, count ? " - proffx compare" : "proffx compare");
    px_doc_begin(doc, &title);
}

void px_view_compare(px_doc *doc, const proffx_table *table) {
    px_slice rows = {.table = table};
    put_title(doc, table);
    for (size_t i = 0; px_doc_has_room(doc, i, PX_PAGE_MOST_SECTIONS) && px_slice_next_compared(&rows); i++) {
        if (px_compared_region(rows) < rows.end)
            put_region(doc, rows);
        put_errors(doc, rows);
    }
    px_doc_more_regions(doc, rows);
    if (px_doc_canvas(doc))
        px_buffer_printf(&doc->out->text, "<script>%s</script>\n", px_compare_script->text);
}
