#include "render/html/table.h"

#include "base/memory.h"
#include "render/cells.h"
#include "render/html/markup.h"
#include "render/html/names.h"
#include "render/html/page.h"
#include "render/words.h"

#include <string.h>

enum { MOST_COLUMNS = 64, DIGITS = 4 };

bool px_html_holds_anything(px_slice slice, const px_shown *shown) {
    size_t column = proffx_table_find_column(slice.table, shown->name);
    for (size_t row = slice.first; row < slice.end; row++)
        if (!proffx_table_missing_reason(slice.table, column, row))
            return true;
    return false;
}

static const char *cell_class(const proffx_table *table, size_t column) {
    return proffx_table_column_type(table, column) == PROFFX_TYPE_STRING ? "" : " class=\"n\"";
}

static void put_breakable(px_out *out, const char *heading) {
    for (const char *at = heading; *at; at++) {
        px_markup_escape(&out->text, at, 1);
        px_buffer_put(&out->text, *at == '_' ? "<wbr>" : "");
    }
}

void px_html_column_heading(px_out *out, const proffx_table *table, const px_shown *shown) {
    size_t column = proffx_table_find_column(table, shown->name);
    px_buffer_printf(&out->text, "<th%s", cell_class(table, column));
    px_html_tooltip(out, shown->name);
    px_buffer_put(&out->text, ">");
    if (shown->heading)
        put_breakable(out, shown->heading);
    else
        px_html_words(out, shown->name);
    px_buffer_put(&out->text, "<small>");
    px_html_text(out, proffx_table_column_unit(table, column));
    px_buffer_put(&out->text, "</small></th>");
}

void px_html_cell(px_out *out, const proffx_table *table, const px_shown *shown, size_t row) {
    size_t column = proffx_table_find_column(table, shown->name);
    const char *name = shown->in_words ? proffx_table_string(table, column, row) : NULL;
    px_buffer text = {0};
    px_buffer_printf(&out->text, "<td%s", cell_class(table, column));
    if (name) {
        px_html_tooltip(out, name);
        px_say_name(&text, name);
    } else if (strcmp(shown->name, PX_REGION.region.name) == 0) {
        px_region_title(&text, table, row);
    } else if (proffx_table_column_type(table, column) == PROFFX_TYPE_F64 &&
               proffx_table_number(table, column, row) >= 1e7) {
        px_buffer_put(&text, px_short_form(proffx_table_number(table, column, row)).text);
    } else {
        px_say_cell(&text, table, column, row, DIGITS);
    }
    px_buffer_put(&out->text, ">");
    px_html_take(out, &text);
    px_buffer_put(&out->text, "</td>");
}

static void put_table(px_out *out, px_slice slice, const px_shown *shown, size_t count) {
    px_buffer_put(&out->text, "<div class=\"scroll\"><table>\n<thead><tr>");
    for (size_t i = 0; i < count; i++)
        px_html_column_heading(out, slice.table, &shown[i]);
    px_buffer_put(&out->text, "</tr></thead>\n<tbody>\n");
    for (size_t row = slice.first; row < slice.end && px_out_drain(out); row++) {
        px_buffer_put(&out->text, "<tr>");
        for (size_t i = 0; i < count; i++)
            px_html_cell(out, slice.table, &shown[i], row);
        px_buffer_put(&out->text, "</tr>\n");
    }
    px_buffer_put(&out->text, "</tbody>\n</table></div>\n");
}

void px_html_table(px_out *out, px_slice slice, const px_shown *columns) {
    px_shown shown[MOST_COLUMNS];
    size_t count = 0, rows = slice.end - slice.first;
    slice.end = slice.first + PX_MIN(rows, PX_HTML_MOST_ROWS);
    for (; columns->name && count < MOST_COLUMNS; columns++)
        if (px_html_holds_anything(slice, columns))
            shown[count++] = *columns;
    if (count == 0)
        return;
    put_table(out, slice, shown, count);
    if (rows > PX_HTML_MOST_ROWS)
        px_buffer_printf(&out->text,
                         "<p class=\"muted\">%zu more rows are left out here; --format json has all.</p>\n",
                         rows - PX_HTML_MOST_ROWS);
}
