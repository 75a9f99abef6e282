#include "render/doc/html_table.h"

#include "base/memory.h"
#include "render/cells.h"
#include "render/doc/html_names.h"
#include "render/doc/markup.h"
#include "render/words/names.h"

#include <string.h>

enum { DIGITS = 4 };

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
    } else {
        px_say_briefly(&text, table, column, row, DIGITS);
    }
    px_buffer_put(&out->text, ">");
    px_html_take(out, &text);
    px_buffer_put(&out->text, "</td>");
}

static void put_link(px_out *out, const px_grid *grid, size_t row) {
    double anchor = px_get_number(grid->rows.table, grid->anchors, row);
    px_buffer_put(&out->text, "<td class=\"region\">");
    if (anchor >= 0)
        px_buffer_printf(&out->text, "<a href=\"#region-%zu\">", (size_t)anchor);
    px_html_text(out, px_get_text(grid->rows.table, (px_text_column){grid->columns->name}, row));
    px_buffer_put(&out->text, anchor >= 0 ? "</a></td>" : "</td>");
}

void px_html_table(px_out *out, const px_grid *grid) {
    px_slice rows = grid->rows;
    size_t count = px_slice_size(rows);
    px_buffer_printf(&out->text, "<div class=\"scroll\"><table%s>\n<thead><tr>",
                     grid->anchors.name ? " class=\"answers\"" : "");
    for (const px_shown *shown = grid->columns; shown->name; shown++)
        px_html_column_heading(out, rows.table, shown);
    px_buffer_put(&out->text, "</tr></thead>\n<tbody>\n");
    for (size_t i = 0; i < PX_MIN(count, PX_PAGE_MOST_ROWS) && px_out_drain(out); i++) {
        if (grid->skipped && grid->skipped[i])
            continue;
        px_buffer_put(&out->text, "<tr>");
        for (const px_shown *shown = grid->columns; shown->name; shown++)
            if (shown == grid->columns && grid->anchors.name)
                put_link(out, grid, rows.first + i);
            else
                px_html_cell(out, rows.table, shown, rows.first + i);
        px_buffer_put(&out->text, "</tr>\n");
    }
    px_buffer_put(&out->text, "</tbody>\n</table></div>\n");
    if (count > PX_PAGE_MOST_ROWS)
        px_buffer_printf(&out->text,
                         "<p class=\"muted\">%zu more rows are left out here; --format json has all.</p>\n",
                         count - PX_PAGE_MOST_ROWS);
}
