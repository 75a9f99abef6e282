#include "render/data/forms.h"

#include "base/text.h"
#include "render/data/rows.h"

#include <string.h>

/* A spreadsheet would run text that starts like a formula; an apostrophe in front keeps it text. */
static void csv_string(px_buffer *text, const char *value) {
    px_buffer printable = {0};
    char first = value[strspn(value, " ")];
    px_buffer_put(&printable, first && strchr("=+-@", first) ? "'" : "");
    px_buffer_printable(&printable, value);
    const char *plain = px_buffer_text(&printable);
    const char *quote = strpbrk(plain, ",\";") || px_is_blank(*plain) ? "\"" : "";
    px_buffer_put(text, quote);
    for (; *plain; plain++)
        px_buffer_add(text, *plain == '"' ? "\"\"" : plain, *plain == '"' ? 2 : 1);
    px_buffer_put(text, quote);
    text->failed |= printable.failed;
    px_buffer_clear(&printable);
}

static void csv_before_cell(px_buffer *text, const proffx_table *table, size_t column) {
    (void)table;
    px_buffer_put(text, column ? "," : "");
}

void px_csv_begin(px_out *out, const proffx_table *table) {
    for (size_t i = 0; i < proffx_table_column_count(table); i++) {
        csv_before_cell(&out->text, table, i);
        csv_string(&out->text, proffx_table_column_name(table, i));
    }
    px_buffer_put(&out->text, "\n");
}

void px_csv_rows(px_out *out, const proffx_table *table) {
    static const px_dialect csv = {csv_before_cell, csv_string, "", "\n", ""};
    px_write_rows(out, table, &csv, true);
}

void px_csv_table(px_out *out, const proffx_table *table) {
    px_csv_begin(out, table);
    px_csv_rows(out, table);
}
