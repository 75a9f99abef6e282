#include "render/doc/text_table.h"

#include "base/memory.h"
#include "base/text.h"
#include "render/cells.h"

#include <string.h>

enum { WIDEST_PADDED = 120, NAMES = 0, UNITS = 1, FIRST_ROW = 2 };

typedef struct place {
    const px_shown *shown;
    size_t column, width;
} place;

typedef struct layout {
    const px_grid *grid;
    place *places;
    size_t count, indent;
    px_buffer cell;
} layout;

/* Into the layout's cell. Returns its width. */
static size_t spell(layout *in, const place *at, size_t line) {
    size_t column = at->column;
    const proffx_table *table = in->grid->rows.table;
    const char *unit = proffx_table_column_unit(table, column);
    px_buffer *cell = &in->cell;
    cell->length = 0;
    if (line == NAMES) {
        px_buffer_printable(cell, in->grid->headed ? at->shown->heading : at->shown->name);
        if (in->grid->headed && !in->grid->literal && cell->length)
            cell->bytes[0] = px_lower(cell->bytes[0]);
    } else if (line >= FIRST_ROW) {
        px_say_shown(cell, in->grid, at->shown, column, in->grid->rows.first + line - FIRST_ROW);
    } else if (*unit) {
        px_buffer_put(cell, "[");
        px_buffer_printable(cell, unit);
        px_buffer_put(cell, "]");
    }
    return px_text_width(px_buffer_text(cell), cell->length);
}

static void write_line(px_out *out, layout *in, size_t line) {
    const px_slice rows = in->grid->rows;
    bool best = in->grid->is_best && line >= FIRST_ROW &&
                in->grid->is_best(rows.table, rows.first + line - FIRST_ROW);
    size_t pending = in->indent - best; /* blanks are written only when something follows them */
    px_buffer_put(&out->text, best ? "*" : "");
    if (line < FIRST_ROW)
        px_term_style(out, line == UNITS ? "2" : "1");
    for (const place *at = in->places; at < in->places + in->count; at++) {
        size_t width = spell(in, at, line), padding = at->width > width ? at->width - width : 0;
        bool left = proffx_table_column_type(rows.table, at->column) == PROFFX_TYPE_STRING;
        pending += left ? 0 : padding;
        if (in->cell.length) {
            px_buffer_repeat(&out->text, " ", pending);
            px_buffer_add(&out->text, in->cell.bytes, in->cell.length);
            pending = 0;
        }
        pending += 2 + (left ? padding : 0);
    }
    if (line < FIRST_ROW)
        px_term_style(out, "0");
    px_buffer_put(&out->text, "\n");
}

static bool is_shown(const layout *in, size_t line) {
    for (size_t i = 0; line == UNITS && i < in->count; i++)
        if (*proffx_table_column_unit(in->grid->rows.table, in->places[i].column))
            return true;
    return line == NAMES || (line != UNITS && !(in->grid->skipped && in->grid->skipped[line - FIRST_ROW]));
}

static void place_columns(layout *in, bool trailing) {
    for (const px_shown *shown = in->grid->columns; shown->name; shown++) {
        if (shown->trails != trailing)
            continue;
        place *at = &in->places[in->count++];
        *at = (place){shown, px_column_of(in->grid, shown), 0};
        for (size_t line = 0; line < px_slice_size(in->grid->rows) + FIRST_ROW; line++) {
            size_t width = line < FIRST_ROW || is_shown(in, line) ? spell(in, at, line) : 0;
            at->width = PX_MAX(at->width, PX_MIN(width, WIDEST_PADDED));
        }
    }
}

void px_text_table(px_out *out, const px_grid *grid, size_t indent) {
    layout in = {grid, px_zeroed(proffx_table_column_count(grid->rows.table), sizeof *in.places),
                 .indent = grid->is_best ? PX_MAX(indent, 2) : indent};
    out->text.failed |= !in.places;
    if (!in.places)
        return;
    place_columns(&in, false);
    place_columns(&in, true);
    for (size_t line = 0; line < px_slice_size(grid->rows) + FIRST_ROW && px_out_drain(out); line++)
        if (is_shown(&in, line))
            write_line(out, &in, line);
    px_out_release(out, &in.cell);
    free(in.places);
}
