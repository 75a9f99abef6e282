#include "answers/compare/parameters.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

enum { MOST_NAMED = 4 };

typedef struct search {
    px_parameters *found;
    const px_path_list *list;
    px_sheet sheet;
    px_buffer text, rowless;
    size_t rowless_count;
    proffx_error *error;
} search;

void px_name_profile(const px_path_list *list, size_t index, px_buffer *text) {
    const char *path = list->paths[index];
    px_path_between(path, list->shared.leading, px_path_depth(path) - list->shared.trailing, text);
}

/* NULL when out of memory. */
static px_cell_text *cell_of(const search *state, px_piece name, size_t profile) {
    px_parameters *found = state->found;
    size_t known = found->names.count;
    uint32_t id = PX_RESERVE(found->items, found->capacity, known + 1)
                      ? px_strings_add(&found->names, name.text, name.length)
                      : PX_NONE;
    if (id == known)
        found->items[id] = (px_parameter){.values = px_zeroed(state->list->count, sizeof(px_cell_text))};
    return id != PX_NONE && found->items[id].values ? &found->items[id].values[profile] : NULL;
}

static bool agree(const char *in_path, const char *in_sheet) {
    double number = px_read_notation(in_path, '.').number;
    return px_text_equal_nocase(in_path, in_sheet) || number == px_read_notation(in_sheet, '.').number ||
           number == px_read_notation(in_sheet, ',').number;
}

/* Within a path the last value holds. */
static proffx_status set_value(search *state, size_t profile, px_setting setting, uint64_t line) {
    px_cell_text *cell = cell_of(state, setting.key, profile);
    uint32_t id = px_strings_add(&state->found->texts, setting.value.text, setting.value.length);
    if (!cell || id == PX_NONE)
        return px_no_memory(state->error);
    const char *text = state->found->texts.items[id].text;
    if (px_is_blank_cell(text))
        return PROFFX_OK;
    if (line && cell->text && !agree(cell->text, text))
        return px_fail_at(state->error, PROFFX_ERROR_INPUT, state->sheet.file, line,
                          "%.100s is '%.100s' here, but '%.100s' in the path %.300s; correct one of them",
                          setting.key.text, text, cell->text, state->list->paths[profile]);
    if (!line || !cell->text)
        *cell = (px_cell_text){
            .text = text, .file = line ? state->sheet.file : state->list->paths[profile], .line = line};
    return PROFFX_OK;
}

static uint32_t row_spelt(search *state) {
    const char *text = px_buffer_text(&state->text);
    uint32_t row = px_strings_find(&state->sheet.profiles, text, state->text.length);
    return row != PX_NONE
               ? row
               : px_strings_find(&state->sheet.profiles, text, px_path_stem(text, state->text.length));
}

/* A sheet outlives one command, and what differs depends on the paths given. So a row may name any stretch of
 * the path that reaches into that part; the longest holds. */
static uint32_t find_row(search *state, size_t profile) {
    const char *path = state->list->paths[profile];
    px_shared_ends shared = state->list->count > 1 ? state->list->shared : (px_shared_ends){0};
    size_t depth = px_path_depth(path);
    px_name_profile(state->list, profile, &state->text);
    uint32_t row = row_spelt(state);
    for (size_t length = depth; row == PX_NONE && length; length--) {
        for (size_t end = depth; row == PX_NONE && end >= length && end > shared.leading; end--) {
            px_path_between(path, end - length, end, &state->text);
            row = end - length < depth - shared.trailing ? row_spelt(state) : PX_NONE;
        }
    }
    return row;
}

static void note_rowless(search *state, size_t profile) {
    px_name_profile(state->list, profile, &state->text);
    if (state->rowless_count++ >= MOST_NAMED)
        return;
    px_buffer_comma(&state->rowless);
    px_buffer_printf(&state->rowless, "%.150s", px_buffer_text(&state->text));
}

static px_piece whole(const char *text) {
    return (px_piece){text, strlen(text)};
}

static proffx_status take_row(search *state, size_t profile) {
    const proffx_table *cells = state->sheet.cells;
    uint32_t row = find_row(state, profile);
    if (row == PX_NONE)
        note_rowless(state, profile);
    for (size_t i = 0; i < cells->column_count; i++) {
        px_setting setting = {whole(cells->columns[i].name),
                              whole(row == PX_NONE ? "" : proffx_table_string(cells, i, row))};
        PX_TRY(set_value(state, profile, setting, row == PX_NONE ? 0 : state->sheet.lines[row]));
    }
    return PROFFX_OK;
}

static proffx_status find_all(search *state, const char *file, const char *encoding) {
    px_setting setting;
    if (file)
        PX_TRY(px_sheet_read(&state->sheet, file, encoding, state->error));
    for (size_t i = 0; i < state->list->count; i++)
        for (const char *at = state->list->paths[i]; px_next_setting(&at, &setting);)
            PX_TRY(set_value(state, i, setting, 0));
    for (size_t i = 0; file && i < state->list->count; i++)
        PX_TRY(take_row(state, i));
    for (size_t i = 0; i < state->found->names.count; i++)
        PX_TRY(px_type_parameter(&state->found->items[i], state->found->names.items[i].text,
                                 state->list->count, &state->sheet, state->error));
    return state->text.failed || state->rowless.failed ? px_no_memory(state->error) : PROFFX_OK;
}

proffx_status px_find_parameters(px_parameters *found, const px_path_list *list, const proffx_query *query,
                                 proffx_table *table, proffx_error *error) {
    search state = {.found = found, .list = list, .error = error};
    const char *file = query->parameter_file;
    proffx_status status = find_all(&state, file, query->encoding);
    if (state.rowless_count)
        px_table_warn(table, PX_W_no_parameters,
                      "%zu of %zu profiles (%s%s): no row in %.200s, so the parameters are missing",
                      state.rowless_count, list->count, px_buffer_text(&state.rowless),
                      state.rowless_count > MOST_NAMED ? ", ..." : "", file);
    px_sheet_clear(&state.sheet);
    px_buffer_clear(&state.text);
    px_buffer_clear(&state.rowless);
    return status;
}

void px_parameters_clear(px_parameters *parameters) {
    for (size_t i = 0; i < parameters->names.count; i++)
        free(parameters->items[i].values);
    free(parameters->items);
    px_strings_clear(&parameters->names);
    px_strings_clear(&parameters->texts);
    *parameters = (px_parameters){0};
}
