/* <row r="30"><c r="AC30" t="s"><v>7</v></c> is the eighth shared string. The sheet is read first, so that
 * only the strings which its cells use need be kept. */
#include "formats/workbook/cells.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"

#include <math.h>

typedef struct px_stored_cell {
    uint32_t text;   /* in `texts`, or PX_NONE */
    uint32_t shared; /* the string that it still waits for, or PX_NONE */
    bool dropped;
} stored_cell;

typedef enum cell_type { PLAIN, SHARED, TRUTH, FORMULA_TEXT, FAULT } cell_type;

typedef struct reader {
    px_cells *cells;
    const px_area *areas;
    size_t area_count;
    uint32_t row, column;
    cell_type type;
    bool has_formula;
    px_buffer value;
    px_map shared; /* for each string that is waited for, its place in `texts` once it has one */
    uint32_t string_count;
} reader;

#define AWAITED (PX_NONE - 1)

/* _x005F_ is how a workbook spells an underscore that would look like such an escape. */
static size_t unescape(char *text) {
    char *out = text;
    for (const char *at = text; *at; at++) {
        bool escape =
            px_text_starts(at, "_x00") && strspn(at + 4, "0123456789abcdefABCDEF") == 2 && at[6] == '_';
        unsigned long code = escape ? strtoul(at + 4, NULL, 16) : 0;
        escape = code > 0 && code < 0x80;
        *out++ = (char)(escape ? (int)code : *at);
        at += escape ? 6 : 0;
    }
    return (size_t)(out - text);
}

static proffx_status keep_value(reader *state, uint32_t *text, proffx_error *error) {
    px_buffer *value = &state->value;
    size_t length = *px_buffer_text(value) ? unescape(value->bytes) : 0;
    *text = px_strings_add(&state->cells->texts, length ? value->bytes : "", length);
    return *text == PX_NONE ? px_no_memory(error) : PROFFX_OK;
}

/* A value is its <v>, or its <t>s joined, less the phonetic readings. */
static void start_value(px_xml *xml, const char *name) {
    if (px_book_is(name, "v") || px_book_is(name, "t"))
        px_xml_keep_text(xml);
    else if (!px_book_is(name, "is") && !px_book_is(name, "r"))
        px_xml_skip(xml);
}

static proffx_status end_value(reader *state, px_xml *xml, const char *name, px_field text,
                               proffx_error *error) {
    text = px_book_is(name, "v") ? px_xml_trimmed(text) : text;
    if (state->value.length + text.length > PX_MAX_CELL_BYTES)
        return px_xml_fail(xml, error, PROFFX_ERROR_LIMIT, "a cell is longer than the limit of %d bytes",
                           PX_MAX_CELL_BYTES);
    px_buffer_add(&state->value, text.text, text.length);
    return state->value.failed ? px_no_memory(error) : PROFFX_OK;
}

static cell_type type_of(const char *letters) {
    static const char *const spellings[] = {
        [SHARED] = "s", [TRUTH] = "b", [FORMULA_TEXT] = "str", [FAULT] = "e"};
    for (size_t i = SHARED; letters && i < PX_COUNT(spellings); i++)
        if (strcmp(letters, spellings[i]) == 0)
            return (cell_type)i;
    return PLAIN;
}

static bool is_wanted(const reader *state) {
    for (size_t i = 0; i < state->area_count; i++)
        if (px_area_holds(&state->areas[i], state->row, state->column))
            return true;
    return false;
}

/* A row or cell without an address follows the one before it. */
static proffx_status start_row(reader *state, px_xml *xml, const char *address, proffx_error *error) {
    uint64_t row = (uint64_t)state->row + 1;
    if ((address && px_parse_count(address, strlen(address), &row)) || row > PX_MAX_ID)
        return px_xml_fail(xml, error, PROFFX_ERROR_INPUT, "a row has no valid number. " PX_DAMAGE_ADVICE);
    state->row = (uint32_t)row;
    state->column = 0;
    return PROFFX_OK;
}

static proffx_status start_cell(reader *state, px_xml *xml, const char **attributes, proffx_error *error) {
    const char *address = px_xml_attribute(attributes, "r");
    px_area at = {state->row, state->column + 1, 1, 1};
    if (address && !px_area_parse(address, &at))
        return px_xml_fail(xml, error, PROFFX_ERROR_INPUT,
                           "'%.40s' is no address of a cell. " PX_DAMAGE_ADVICE, address);
    state->row = at.row;
    state->column = at.column;
    state->type = type_of(px_xml_attribute(attributes, "t"));
    state->has_formula = false;
    state->value.length = 0;
    if (!is_wanted(state))
        px_xml_skip(xml);
    return PROFFX_OK;
}

static proffx_status start_in_sheet(void *context, px_xml *xml, const char *name, const char **attributes,
                                    proffx_error *error) {
    static const char *const path[] = {"worksheet", "sheetData", "row", "c"};
    reader *state = context;
    unsigned depth = px_xml_depth(xml);
    if (depth > PX_COUNT(path)) {
        state->has_formula |= px_book_is(name, "f");
        start_value(xml, name);
    } else if (!px_book_is(name, path[depth - 1])) {
        px_xml_skip(xml);
    } else if (px_book_is(name, "row")) {
        return start_row(state, xml, px_xml_attribute(attributes, "r"), error);
    } else if (px_book_is(name, "c")) {
        return start_cell(state, xml, attributes, error);
    }
    return PROFFX_OK;
}

static proffx_status await_string(reader *state, px_xml *xml, stored_cell *cell, proffx_error *error) {
    uint64_t number;
    if (px_parse_count(state->value.bytes, state->value.length, &number) || number > PX_MAX_ID)
        return px_xml_fail(xml, error, PROFFX_ERROR_INPUT,
                           "a cell has no valid number of a text. " PX_DAMAGE_ADVICE);
    cell->shared = (uint32_t)number;
    return px_map_put(&state->shared, number, AWAITED) ? PROFFX_OK : px_no_memory(error);
}

static proffx_status fill_cell(reader *state, px_xml *xml, stored_cell *cell, proffx_error *error) {
    bool empty = state->value.length == 0;
    *cell = (stored_cell){.text = PX_NONE, .shared = PX_NONE};
    cell->dropped = state->type == FAULT || (empty && state->has_formula && state->type != FORMULA_TEXT);
    if (empty || cell->dropped)
        return PROFFX_OK;
    if (state->type == SHARED)
        return await_string(state, xml, cell, error);
    if (state->type != TRUTH)
        return keep_value(state, &cell->text, error);
    cell->text =
        px_strings_add_text(&state->cells->texts, strchr("1t", *state->value.bytes) ? "True" : "False");
    return cell->text == PX_NONE ? px_no_memory(error) : PROFFX_OK;
}

static proffx_status end_cell(reader *state, px_xml *xml, proffx_error *error) {
    px_cells *cells = state->cells;
    uint64_t key = px_pair(state->row, state->column);
    if (px_map_get(&cells->index, key) != PX_NONE)
        return px_xml_fail(xml, error, PROFFX_ERROR_INPUT, "the cell %s stands twice. " PX_DAMAGE_ADVICE,
                           px_address_of(state->row, state->column).text);
    if (cells->count == PX_MAX_CELLS)
        return px_xml_fail(xml, error, PROFFX_ERROR_LIMIT, "more cells to read than the limit of %d",
                           PX_MAX_CELLS);
    if (!PX_RESERVE(cells->items, cells->capacity, cells->count + 1) ||
        !px_map_put(&cells->index, key, (uint32_t)cells->count))
        return px_no_memory(error);
    return fill_cell(state, xml, &cells->items[cells->count++], error);
}

static proffx_status end_in_sheet(void *context, px_xml *xml, const char *name, px_field text,
                                  proffx_error *error) {
    return px_book_is(name, "c") ? end_cell(context, xml, error) : end_value(context, xml, name, text, error);
}

static proffx_status start_in_strings(void *context, px_xml *xml, const char *name, const char **attributes,
                                      proffx_error *error) {
    reader *state = context;
    (void)attributes, (void)error;
    if (px_xml_depth(xml) > 2) {
        start_value(xml, name);
    } else if (px_xml_depth(xml) == 2) {
        state->value.length = 0;
        if (!px_book_is(name, "si") || px_map_get(&state->shared, state->string_count++) == PX_NONE)
            px_xml_skip(xml);
    }
    return PROFFX_OK;
}

static proffx_status end_in_strings(void *context, px_xml *xml, const char *name, px_field text,
                                    proffx_error *error) {
    reader *state = context;
    uint32_t kept;
    if (px_xml_depth(xml) != 2)
        return end_value(state, xml, name, text, error);
    PX_TRY(keep_value(state, &kept, error));
    return px_map_put(&state->shared, state->string_count - 1, kept) ? PROFFX_OK : px_no_memory(error);
}

static proffx_status read_parts(reader *state, px_book *book, proffx_error *error) {
    static const px_xml_handlers sheet = {start_in_sheet, end_in_sheet},
                                 strings = {start_in_strings, end_in_strings};
    px_cells *cells = state->cells;
    PX_TRY(px_book_parse(book, px_buffer_text(&book->sheet_part), &sheet, state, error));
    if (state->shared.count && book->strings_part.length)
        PX_TRY(px_book_parse(book, px_buffer_text(&book->strings_part), &strings, state, error));
    for (size_t i = 0; i < cells->count; i++) {
        stored_cell *cell = &cells->items[i];
        if (cell->shared != PX_NONE && (cell->text = px_map_get(&state->shared, cell->shared)) == AWAITED)
            return px_fail_at(error, PROFFX_ERROR_INPUT, book->file, 0,
                              "a cell uses text %u, but the workbook has only %u. " PX_DAMAGE_ADVICE,
                              cell->shared + 1, state->string_count);
    }
    return PROFFX_OK;
}

proffx_status px_cells_read(px_cells *cells, px_book *book, const px_area *areas, size_t area_count,
                            proffx_error *error) {
    reader state = {.cells = cells, .areas = areas, .area_count = area_count};
    cells->file = book->file;
    cells->sheet = px_buffer_text(&book->sheet_name);
    proffx_status status = book->sheet_part.length ? read_parts(&state, book, error) : PROFFX_OK;
    px_buffer_clear(&state.value);
    px_map_clear(&state.shared);
    return status;
}

void px_cells_clear(px_cells *cells) {
    free(cells->items);
    px_map_clear(&cells->index);
    px_strings_clear(&cells->texts);
    *cells = (px_cells){0};
}

px_cell px_cells_at(const px_cells *cells, uint32_t row, uint32_t column) {
    uint32_t index = px_map_get(&cells->index, px_pair(row, column));
    stored_cell cell = index == PX_NONE ? (stored_cell){.text = PX_NONE} : cells->items[index];
    const char *text = cell.text == PX_NONE ? "" : cells->texts.items[cell.text].text;
    return (px_cell){text, cell.dropped, cells->file, cells->sheet, row, column};
}

bool px_cell_real(px_cell cell, double *value) {
    return px_parse_real(cell.text, strlen(cell.text), value);
}

bool px_cell_count(px_cell cell, uint64_t *value) {
    double real;
    if (!px_parse_count(cell.text, strlen(cell.text), value))
        return true;
    if (!px_cell_real(cell, &real) || real < 0 || real >= 0x1p64 || real != floor(real))
        return false;
    *value = (uint64_t)real;
    return true;
}

proffx_status px_cell_refuse(px_cell cell, const char *expected, const char *advice, proffx_error *error) {
    if (cell.row == 0)
        return px_fail_at(error, PROFFX_ERROR_INPUT, cell.file, 0, "the cell for %s was deleted. %s",
                          expected, advice);
    px_address at = px_address_of(cell.row, cell.column);
    if (cell.dropped)
        return px_fail_at(
            error, PROFFX_ERROR_INPUT, cell.file, 0,
            "%.100s!%s has no stored value where %s is expected, and proffx evaluates no formula. "
            "Save the workbook again in Excel",
            cell.sheet, at.text, expected);
    return px_fail_at(error, PROFFX_ERROR_INPUT, cell.file, 0,
                      "%.100s!%s holds '%.60s' where %s is expected. %s", cell.sheet, at.text, cell.text,
                      expected, advice);
}
