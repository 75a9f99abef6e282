/* The answers that need no more than a table or a list. */
#include "render/views/views.h"

#include "base/memory.h"
#include "render/cells.h"
#include "table/parts_compare.h"

#include <string.h>

enum { DIGITS = 5 };

void px_view_table(px_doc *doc, const proffx_table *table) {
    px_shown *columns = px_zeroed(proffx_table_column_count(table) + 1, sizeof *columns);
    for (size_t i = 0; columns && i < proffx_table_column_count(table); i++)
        columns[i].name = proffx_table_column_name(table, i);
    if (columns)
        px_doc_table(doc, (px_grid){px_whole(table), columns, .whole = true});
    doc->out->text.failed |= !columns;
    free(columns);
}

void px_view_check(px_doc *doc, const proffx_table *table) {
    if (proffx_table_row_count(table))
        px_view_table(doc, table);
    else
        px_doc_say(doc, PX_PLAIN, "No findings%s.",
                   proffx_table_warning_count(table) ? ", but mind the warnings" : "");
}

static void put_field(px_doc *doc, const char *name, const proffx_table *table, size_t column, size_t row) {
    px_buffer title = {0}, value = {0};
    px_buffer_printable(&title, name);
    px_say_cell(&value, table, column, row, DIGITS);
    doc->writer->field(doc, px_buffer_text(&title), px_buffer_text(&value));
    px_out_release(doc->out, &title);
    px_out_release(doc->out, &value);
}

void px_view_info(px_doc *doc, const proffx_table *table) {
    for (size_t row = 0; row < proffx_table_row_count(table) && px_out_drain(doc->out); row++)
        put_field(doc, proffx_table_string(table, 0, row), table, 1, row);
}

void px_view_explanation(px_doc *doc, const proffx_table *table) {
    for (size_t row = 0; row < proffx_table_row_count(table); row++) {
        for (size_t c = 0; c < proffx_table_column_count(table); c++)
            if (proffx_table_string(table, c, row) && *proffx_table_string(table, c, row))
                put_field(doc, proffx_table_column_name(table, c), table, c, row);
        doc->writer->end_section(doc);
    }
}

void px_view_groups(px_doc *doc, const proffx_table *table) {
    px_buffer title = {0};
    px_buffer_put(&title, "Groups - proffx compare");
    px_doc_begin(doc, &title);
    px_doc_say(doc, PX_LITERAL,
               "The %s of the profiles in each group:", px_get_attribute(table, PX_GROUPS_OF));
    px_view_table(doc, table);
}

void px_view_plan(px_doc *doc, const proffx_table *table) {
    px_buffer line = {0};
    for (const char *at = px_get_text(px_get_part(table, &PX_SCRIPT.schema), PX_SCRIPT.text, 0); *at;
         at += *at == '\n') {
        px_buffer_add(&line, at, strcspn(at, "\n"));
        at += strcspn(at, "\n");
        px_doc_line(doc, (px_line){0}, &line);
    }
}
