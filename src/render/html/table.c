#include "render/html/table.h"

#include "base/memory.h"
#include "render/cells.h"
#include "render/html/markup.h"
#include "render/html/page.h"

#include <string.h>

enum { MOST_COLUMNS = 64, DIGITS = 4 };

static bool holds_anything(px_slice slice, size_t column) {
    for (size_t row = slice.first; row < slice.end; row++)
        if (!proffx_table_missing_reason(slice.table, column, row))
            return true;
    return false;
}

static const char *cell_class(const proffx_table *table, size_t column) {
    return proffx_table_column_type(table, column) == PROFFX_TYPE_STRING ? "" : " class=\"n\"";
}

static void put_heading(px_out *out, const proffx_table *table, size_t column) {
    px_buffer_printf(&out->text, "<th%s>", cell_class(table, column));
    for (const char *at = proffx_table_column_name(table, column); *at; at++) {
        px_markup_escape(&out->text, at, 1);
        px_buffer_put(&out->text, *at == '_' ? "<wbr>" : "");
    }
    px_buffer_put(&out->text, "<small>");
    px_html_text(out, proffx_table_column_unit(table, column));
    px_buffer_put(&out->text, "</small></th>");
}

static void put_cell(px_out *out, const proffx_table *table, size_t column, size_t row) {
    px_buffer text = {0};
    px_buffer_printf(&out->text, "<td%s>", cell_class(table, column));
    if (strcmp(proffx_table_column_name(table, column), PX_REGION.region.name) == 0)
        px_region_title(&text, table, row);
    else
        px_say_cell(&text, table, column, row, DIGITS);
    px_html_take(out, &text);
    px_buffer_put(&out->text, "</td>");
}

static void put_table(px_out *out, px_slice slice, const size_t *shown, size_t count) {
    px_buffer_put(&out->text, "<div class=\"scroll\"><table>\n<thead><tr>");
    for (size_t i = 0; i < count; i++)
        put_heading(out, slice.table, shown[i]);
    px_buffer_put(&out->text, "</tr></thead>\n<tbody>\n");
    for (size_t row = slice.first; row < slice.end && px_out_drain(out); row++) {
        px_buffer_put(&out->text, "<tr>");
        for (size_t i = 0; i < count; i++)
            put_cell(out, slice.table, shown[i], row);
        px_buffer_put(&out->text, "</tr>\n");
    }
    px_buffer_put(&out->text, "</tbody>\n</table></div>\n");
}

void px_html_table(px_out *out, px_slice slice, const char *const *columns) {
    size_t shown[MOST_COLUMNS], count = 0, rows = slice.end - slice.first;
    slice.end = slice.first + PX_MIN(rows, PX_HTML_MOST_ROWS);
    for (; *columns && count < MOST_COLUMNS; columns++) {
        shown[count] = proffx_table_find_column(slice.table, *columns);
        count += holds_anything(slice, shown[count]);
    }
    if (count == 0)
        return;
    put_table(out, slice, shown, count);
    if (rows > PX_HTML_MOST_ROWS)
        px_buffer_printf(&out->text,
                         "<p class=\"muted\">%zu more rows are left out here; --format json has all.</p>\n",
                         rows - PX_HTML_MOST_ROWS);
}
