#include "formats/listing/listing.h"

#include "base/memory.h"
#include "formats/listing/block.h"
#include "formats/listing/messages.h"
#include "formats/listing/outline.h"
#include "formats/listing/rows.h"
#include "formats/listing/words.h"
#include "io/lines.h"

typedef struct reader {
    px_compiled *compiled;
    uint32_t listing, folder;
    uint32_t unit; /* the one being listed, or PX_NONE */
    bool fortran, has_header;
    px_row_layout layout;
    px_loop block;      /* for the next row */
    px_procedure title; /* the same; its name is PX_NONE if there is none */
    px_procedure *titles;
    size_t title_count, title_capacity;
    px_map unit_of; /* by a file's name, for the messages */
} reader;

static bool is_fortran_name(const char *file) {
    const char *suffix = strrchr(file, '.');
    return suffix && px_lower(suffix[1]) == 'f';
}

static void outline(px_compiled *compiled, px_unit *unit, const px_procedure *titles, size_t count) {
    if (unit->fortran)
        px_outline_fortran(compiled, unit, titles, count);
    else
        px_outline_c(compiled, unit);
    px_unit_order_loops(unit);
}

static void finish_unit(reader *state) {
    if (state->unit != PX_NONE)
        outline(state->compiled, &state->compiled->units[state->unit], state->titles, state->title_count);
    state->unit = state->title.name = PX_NONE;
    state->title_count = 0;
    state->layout = (px_row_layout){0};
    state->block = px_loop_at(0);
}

static uint32_t add_unit(reader *state, uint32_t file) {
    px_compiled *compiled = state->compiled;
    uint32_t unit = px_compiled_add(compiled, file, state->listing);
    if (unit != PX_NONE) {
        compiled->units[unit].fortran = is_fortran_name(px_compiled_text(compiled, file));
        compiled->failed |= !px_map_put(&state->unit_of, file, unit);
    }
    return unit;
}

static void start_unit(reader *state, uint32_t file) {
    finish_unit(state);
    state->unit = add_unit(state, file);
    if (state->unit == PX_NONE)
        return;
    px_unit *unit = &state->compiled->units[state->unit];
    unit->fortran = state->fortran;
    unit->folder = state->folder;
    unit->listed = true;
}

/* From "  : value  ". */
static uint32_t value_of(reader *state, const char *text) {
    const char *value = px_past_blanks(text + strspn(text, " \t:"));
    return px_compiled_name(state->compiled, value, px_trimmed_length(value));
}

/* As in: External subroutine subprogram "name" */
static void read_title(reader *state, const char *text) {
    const char *open = strchr(text, '"'), *name = open ? open + 1 : "";
    size_t length = px_word_length(name);
    if (length && name[length] == '"' && !*px_past_blanks(name + length + 1) && !strpbrk(text, ":=-"))
        state->title = (px_procedure){.name = px_compiled_name(state->compiled, name, length),
                                      .main = px_past(text, "Main program") != NULL};
}

static void read_header(reader *state, const char *text) {
    if (px_past(text, "Fujitsu Fortran") || px_past(text, "Fujitsu C")) {
        finish_unit(state);
        state->fortran = px_past(text, "Fujitsu Fortran") != NULL;
        state->has_header = true;
        state->folder = PX_NONE;
    } else if (state->has_header && px_past(text, "Current directory")) {
        state->folder = value_of(state, px_past(text, "Current directory"));
    } else if (state->has_header && px_past(text, "Source file")) {
        start_unit(state, value_of(state, px_past(text, "Source file")));
    } else if (state->unit != PX_NONE && state->fortran) {
        read_title(state, text);
    }
}

static void add_message(reader *state, const px_message *message) {
    px_compiled *compiled = state->compiled;
    uint32_t file = px_compiled_name(compiled, message->file, message->file_length);
    px_remark remark = {message->line, px_compiled_name(compiled, message->code, message->code_length),
                        px_compiled_name(compiled, message->text, message->text_length), message->number,
                        PX_NONE};
    uint32_t unit = px_map_get(&state->unit_of, file);
    unit = unit == PX_NONE ? add_unit(state, file) : unit;
    if (!compiled->failed)
        PX_APPEND(compiled, &compiled->units[unit], remark, remark);
}

/* Lines that go back are of another file, or repeated. */
static void add_row(reader *state, px_source_row row, const char *text) {
    px_unit *unit = &state->compiled->units[state->unit];
    if (row.line != PX_NONE && (!unit->row_count || row.line > unit->rows[unit->row_count - 1].line)) {
        state->block.line = state->title.first = row.line;
        px_unit_add_row(state->compiled, unit, row, text);
        if (state->block.described)
            PX_APPEND(state->compiled, unit, loop, state->block);
        if (state->title.name != PX_NONE)
            PX_APPEND(state->compiled, state, title, state->title);
        state->title.name = PX_NONE;
    }
    state->block = px_loop_at(0);
}

static void read_line(reader *state, const char *line, size_t length) {
    px_source_row row;
    px_message message;
    const char *text = px_past_blanks(line), *source = px_row_read(&state->layout, line, length, &row);
    if (source)
        add_row(state, row, source);
    else if (px_past(text, "<<<"))
        px_loop_block_read(&state->block, text + 3);
    else if (px_message_parse(line, &message))
        add_message(state, &message);
    else if (state->unit == PX_NONE || !px_row_layout_read(&state->layout, line, state->fortran))
        read_header(state, text);
}

typedef void line_fn(void *context, const char *line);

static proffx_status each_line(px_source *source, line_fn *take, void *context, proffx_error *error) {
    unsigned char start[512];
    size_t length;
    PX_TRY(px_source_peek(source, start, sizeof start, &length, error));
    if (source->encoding == PX_UTF8 && memchr(start, 0, length))
        return PROFFX_OK;
    PX_TRY(px_source_drain(source, error));
    px_lines lines;
    char *line;
    proffx_status status = px_lines_open_whole(&lines, source, error);
    while (status == PROFFX_OK && (status = px_lines_next(&lines, &line, &length, error)) == PROFFX_OK &&
           line)
        take(context, line);
    px_lines_close(&lines);
    return status;
}

static void take_listing_line(void *context, const char *line) {
    reader *state = context;
    if (!state->compiled->failed)
        read_line(state, line, strlen(line));
}

proffx_status px_listing_read(px_compiled *compiled, px_source *source, proffx_error *error) {
    reader state = {compiled, px_compiled_name(compiled, source->name, strlen(source->name)), PX_NONE,
                    .unit = PX_NONE};
    finish_unit(&state);
    proffx_status status = each_line(source, take_listing_line, &state, error);
    finish_unit(&state);
    free(state.titles);
    px_map_clear(&state.unit_of);
    return compiled->failed ? px_no_memory(error) : status;
}

typedef struct copier {
    px_compiled *compiled;
    px_unit *unit;
} copier;

static void take_source_line(void *context, const char *line) {
    const copier *state = context;
    px_unit_add_row(state->compiled, state->unit,
                    (px_source_row){.line = (uint32_t)state->unit->row_count + 1}, line);
}

proffx_status px_listing_read_source(px_compiled *compiled, px_unit *unit, px_source *source,
                                     proffx_error *error) {
    PX_TRY(each_line(source, take_source_line, &(copier){compiled, unit}, error));
    outline(compiled, unit, NULL, 0);
    return compiled->failed ? px_no_memory(error) : PROFFX_OK;
}
