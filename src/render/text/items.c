/* A name and its value on each line. */
#include "render/text/forms.h"

#include "render/cells.h"
#include "render/text/layout.h"

#include <string.h>

static void write_item(px_out *out, const char *item, const proffx_table *table, size_t column, size_t row) {
    enum { ITEM_WIDTH = 17 };
    size_t length = strlen(item);
    px_term_style(out, "1");
    px_buffer_printable(&out->text, item);
    px_term_style(out, "0");
    px_buffer_repeat(&out->text, " ", 1 + (length < ITEM_WIDTH ? ITEM_WIDTH - length : 0));
    px_say_cell(&out->text, table, column, row, PX_TERM_DIGITS);
    px_buffer_put(&out->text, "\n");
}

void px_text_info(px_out *out, const proffx_table *table) {
    for (size_t row = 0; row < proffx_table_row_count(table) && px_out_drain(out); row++)
        write_item(out, proffx_table_string(table, 0, row), table, 1, row);
}

void px_text_explanation(px_out *out, const proffx_table *table) {
    for (size_t c = 0; c < proffx_table_column_count(table); c++)
        if (proffx_table_string(table, c, 0) && *proffx_table_string(table, c, 0))
            write_item(out, proffx_table_column_name(table, c), table, c, 0);
}
