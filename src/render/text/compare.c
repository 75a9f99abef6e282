/* A comparison as a table for each region, with the best marked. */
#include "render/text/forms.h"

#include "base/memory.h"
#include "render/compared.h"
#include "render/text/layout.h"
#include "table/table.h"

/* The heading names the region, errors follow the table, and the warnings give the gist of the notes. */
static bool is_shown(px_slice rows, size_t column) {
    const proffx_table *table = rows.table;
    if ((column >= px_parameters_end(table) && column < table->key_count) ||
        column >= proffx_table_find_column(table, PX_COMPARE.note.name) || !px_compared_adds(rows, column))
        return false;
    bool optional = column >= table->key_count && table->columns[column].type == PROFFX_TYPE_STRING;
    for (size_t row = rows.first; optional && row < rows.end; row++)
        optional = !proffx_table_string(table, column, row);
    return !optional;
}

static void put_cells(proffx_table *shown, px_slice rows, const bool *columns, size_t row) {
    px_table_put_text(shown, px_is_best(rows.table, row) ? "*" : "");
    for (size_t i = 0; i < rows.table->column_count; i++)
        if (columns[i])
            px_table_put_copy(shown, rows.table, i, row);
}

static void put_table(px_out *out, px_slice rows) {
    const proffx_table *table = rows.table;
    bool *columns = px_array(table->column_count, sizeof *columns);
    proffx_table *shown = columns ? px_table_new(table->kind) : NULL;
    px_table_add_column(shown, "", PROFFX_TYPE_STRING, NULL);
    for (size_t i = 0; shown && i < table->column_count; i++) {
        columns[i] = is_shown(rows, i);
        if (columns[i])
            px_table_add_column(shown, table->columns[i].name, table->columns[i].type,
                                table->columns[i].unit);
    }
    for (size_t row = rows.first; shown && row < rows.end; row++)
        put_cells(shown, rows, columns, row);
    if (px_table_is_sound(shown))
        px_text_table(out, shown);
    else
        out->text.failed = true;
    proffx_table_free(shown);
    free(columns);
}

static void put_errors(px_out *out, px_slice rows) {
    for (size_t row = rows.first; row < rows.end && px_out_drain(out); row++) {
        if (px_row_has_region(rows.table, row))
            continue;
        px_buffer_printable(&out->text, px_get_text(rows.table, PX_COMPARE.profile, row));
        px_buffer_put(&out->text, " could not be read: ");
        px_buffer_printable(&out->text, px_get_text(rows.table, PX_COMPARE.error, row));
        px_buffer_put(&out->text, "\n");
    }
}

void px_text_compare(px_out *out, const proffx_table *table) {
    for (px_slice rows = {.table = table}; px_slice_next_compared(&rows) && px_out_drain(out);) {
        px_buffer text = {0};
        px_buffer_put(&out->text, rows.first ? "\n" : "");
        if (px_compared_region(rows) < rows.end) {
            px_term_heading(out, table, px_compared_region(rows));
            px_buffer_put(&out->text, "\n");
            put_table(out, rows);
            px_say_best(&text, rows);
            px_term_wrap(out, &text, 0, 0);
        }
        put_errors(out, rows);
    }
}
