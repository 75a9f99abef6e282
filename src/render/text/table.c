/* Aligned columns. */
#include "render/text/forms.h"

#include "base/memory.h"
#include "base/text.h"
#include "render/cells.h"
#include "render/text/layout.h"

#include <string.h>

enum { WIDEST_PADDED = 120, HIDDEN /* as a width */ };

/* Values that were asked for by name get more digits than an analysis needs. */
static int digits_of(const proffx_table *table) {
    static const char *const values[] = {"get", "export", "records", "stats"};
    for (size_t i = 0; i < PX_COUNT(values); i++)
        if (strcmp(proffx_table_kind(table), values[i]) == 0)
            return 2 * PX_TERM_DIGITS;
    return PX_TERM_DIGITS;
}

/* Line 0 has the names, line 1 the units, and the rows follow. */
static size_t spell(px_buffer *cell, const proffx_table *table, size_t column, size_t line) {
    const char *unit = proffx_table_column_unit(table, column);
    cell->length = 0;
    if (line == 0) {
        px_buffer_printable(cell, proffx_table_column_name(table, column));
    } else if (line > 1) {
        px_say_cell(cell, table, column, line - 2, digits_of(table));
    } else if (*unit) {
        px_buffer_put(cell, "[");
        px_buffer_printable(cell, unit);
        px_buffer_put(cell, "]");
    }
    return px_text_width(px_buffer_text(cell), cell->length);
}

static void write_line(px_out *out, const proffx_table *table, const size_t *widths, size_t line,
                       px_buffer *cell) {
    size_t pending = 0; /* blanks are written only when something follows them */
    if (line < 2)
        px_term_style(out, line ? "2" : "1");
    for (size_t c = 0; c < proffx_table_column_count(table); c++) {
        if (widths[c] == HIDDEN)
            continue;
        size_t width = spell(cell, table, c, line), padding = widths[c] > width ? widths[c] - width : 0;
        bool left = proffx_table_column_type(table, c) == PROFFX_TYPE_STRING;
        pending += left ? 0 : padding;
        if (cell->length) {
            px_buffer_repeat(&out->text, " ", pending);
            px_buffer_add(&out->text, cell->bytes, cell->length);
            pending = 0;
        }
        pending += 2 + (left ? padding : 0);
    }
    if (line < 2)
        px_term_style(out, "0");
    px_buffer_put(&out->text, "\n");
}

void px_text_table_without(px_out *out, const proffx_table *table, uint64_t hidden) {
    size_t columns = proffx_table_column_count(table), lines = proffx_table_row_count(table) + 2;
    size_t *widths = px_zeroed(columns, sizeof *widths);
    px_buffer cell = {0};
    bool has_units = false;
    for (size_t c = 0; widths && c < columns; c++) {
        widths[c] = c < 64 && hidden >> c & 1 ? HIDDEN : 0;
        has_units |= widths[c] != HIDDEN && *proffx_table_column_unit(table, c) != '\0';
        for (size_t line = 0; widths[c] != HIDDEN && line < lines; line++) {
            size_t width = spell(&cell, table, c, line);
            widths[c] = PX_MAX(widths[c], PX_MIN(width, WIDEST_PADDED));
        }
    }
    for (size_t line = 0; widths && line < lines && px_out_drain(out); line++)
        if (line != 1 || has_units)
            write_line(out, table, widths, line, &cell);
    out->text.failed |= !widths;
    px_out_release(out, &cell);
    free(widths);
}

void px_text_table(px_out *out, const proffx_table *table) {
    px_text_table_without(out, table, 0);
}

void px_text_check(px_out *out, const proffx_table *table) {
    if (proffx_table_row_count(table))
        px_text_table(out, table);
    else
        px_buffer_put(&out->text, proffx_table_warning_count(table) ? "No findings, but mind the warnings.\n"
                                                                    : "No findings.\n");
}
