/* Tables for a terminal. */
#include "render/output.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

#include <string.h>

bool px_is_kind(const proffx_table *table, const char *kind) {
    return strcmp(proffx_table_kind(table), kind) == 0;
}

void px_text_style(px_out *out, const char *style) {
    if (out->color)
        px_buffer_printf(&out->text, "\033[%sm", style);
}

void px_text_cell(px_buffer *text, const proffx_table *table, size_t column, size_t row) {
    char number[PX_NUMBER_SIZE];
    proffx_type type = proffx_table_column_type(table, column);
    if (proffx_table_missing_reason(table, column, row)) {
        px_buffer_put(text, "-");
    } else if (type == PROFFX_TYPE_STRING) {
        px_buffer_printable(text, proffx_table_string(table, column, row));
    } else if (type == PROFFX_TYPE_F64) {
        /* Values that were asked for by name get more digits than an analysis needs. */
        bool values = px_is_kind(table, "get") || px_is_kind(table, "export") ||
                      px_is_kind(table, "records") || px_is_kind(table, "stats");
        px_buffer_put(text, px_rounded(proffx_table_number(table, column, row), values ? 10 : 5).text);
    } else {
        px_buffer_add(text, number,
                      type == PROFFX_TYPE_U64 ? px_write_u64(number, proffx_table_u64(table, column)[row])
                                              : px_write_i64(number, proffx_table_i64(table, column)[row]));
    }
}

/* Line 0 has the names, line 1 the units, and the rows follow. */
static size_t spell(px_buffer *cell, const proffx_table *table, size_t column, size_t line) {
    const char *unit = proffx_table_column_unit(table, column);
    cell->length = 0;
    if (line == 0) {
        px_buffer_printable(cell, proffx_table_column_name(table, column));
    } else if (line > 1) {
        px_text_cell(cell, table, column, line - 2);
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
        px_text_style(out, line ? "2" : "1");
    for (size_t c = 0; c < proffx_table_column_count(table); c++) {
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
        px_text_style(out, "0");
    px_buffer_put(&out->text, "\n");
}

void px_text_table(px_out *out, const proffx_table *table) {
    enum { WIDEST_PADDED = 120 };
    size_t columns = proffx_table_column_count(table), lines = proffx_table_row_count(table) + 2;
    size_t *widths = px_zeroed(columns, sizeof *widths);
    px_buffer cell = {0};
    bool has_units = false;
    for (size_t c = 0; widths && c < columns; c++) {
        has_units |= *proffx_table_column_unit(table, c) != '\0';
        for (size_t line = 0; line < lines; line++) {
            size_t width = spell(&cell, table, c, line);
            widths[c] = PX_MAX(widths[c], PX_MIN(width, WIDEST_PADDED));
        }
    }
    for (size_t line = 0; widths && line < lines && px_out_drain(out); line++)
        if (line != 1 || has_units)
            write_line(out, table, widths, line, &cell);
    out->text.failed |= !widths || cell.failed;
    px_buffer_clear(&cell);
    free(widths);
}

static void write_item(px_out *out, const char *item, const proffx_table *table, size_t column, size_t row) {
    enum { ITEM_WIDTH = 17 };
    size_t length = strlen(item);
    px_text_style(out, "1");
    px_buffer_printable(&out->text, item);
    px_text_style(out, "0");
    px_buffer_repeat(&out->text, " ", 1 + (length < ITEM_WIDTH ? ITEM_WIDTH - length : 0));
    px_text_cell(&out->text, table, column, row);
    px_buffer_put(&out->text, "\n");
}

static void write_info(px_out *out, const proffx_table *table) {
    for (size_t row = 0; row < proffx_table_row_count(table) && px_out_drain(out); row++)
        write_item(out, proffx_table_string(table, 0, row), table, 1, row);
}

static void write_explanation(px_out *out, const proffx_table *table) {
    for (size_t c = 0; c < proffx_table_column_count(table); c++)
        if (proffx_table_string(table, c, 0) && *proffx_table_string(table, c, 0))
            write_item(out, proffx_table_column_name(table, c), table, c, 0);
}

static void write_plan(px_out *out, const proffx_table *table) {
    size_t runs = proffx_table_row_count(table);
    px_buffer_printf(&out->text,
                     "# %zu run%s. Set COMMAND to what starts your program, such as: mpiexec ./a.out\n", runs,
                     runs == 1 ? "" : "s");
    for (int convert = 0; convert < 2; convert++)
        for (size_t row = 0; row < runs; row++)
            px_buffer_printf(
                &out->text, "%s\n",
                proffx_table_string(table, proffx_table_find_column(table, convert ? "convert" : "measure"),
                                    row));
}

void px_text_write(px_out *out, const proffx_table *table) {
    static const struct {
        const char *kind;
        void (*write)(px_out *, const proffx_table *);
    } forms[] = {
        {"info", write_info},     {"explain", write_explanation}, {"plan", write_plan},
        {"calls", px_calls_text}, {"check", px_check_text},       {"report", px_report_text},
        {"diff", px_diff_text},   {"scale", px_scale_text},
    };
    for (size_t i = 0; i < PX_COUNT(forms); i++) {
        if (px_is_kind(table, forms[i].kind)) {
            forms[i].write(out, table);
            return;
        }
    }
    px_text_table(out, table);
}
