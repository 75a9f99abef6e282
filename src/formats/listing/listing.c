#include "formats/listing/listing.h"

#include "base/memory.h"
#include "formats/listing/block.h"
#include "formats/listing/branches.h"
#include "formats/listing/commands.h"
#include "formats/listing/log.h"
#include "formats/listing/records.h"
#include "formats/listing/rows.h"
#include "formats/listing/words.h"
#include "io/lines.h"

typedef struct reader {
    px_compiled *compiled;
    px_log log;
    uint32_t folder;
    uint32_t unit; /* the one being listed, or PX_NONE */
    bool fortran, has_header, in_options;
    bool dated; /* the header is the compiler's own, so its closing lines are due too */
    px_row_layout layout;
    px_loop block;      /* for the next row */
    px_procedure title; /* the same; its name is PX_NONE if there is none */
    px_procedure *titles;
    size_t title_count, title_capacity;
} reader;

static bool breaks_off(const reader *state, const px_unit *unit) {
    bool open = state->block.described || !unit->row_count;
    for (size_t i = 0; i < unit->procedure_count; i++)
        open |= unit->procedures[i].last == PX_NONE;
    return open;
}

/* What -Nsrc prints of C has no closing lines. */
static bool lacks_closing_lines(const reader *state, const px_unit *unit) {
    bool due = unit->fortran || strstr(px_compiled_text(state->compiled, unit->listing), ".lst");
    for (size_t i = 0; i < unit->loop_count; i++)
        due |= unit->loops[i].described;
    return state->dated && due;
}

/* Until here a unit counts as cut unless its closing lines came. */
static void finish_unit(reader *state) {
    if (state->unit != PX_NONE) {
        px_unit *unit = &state->compiled->units[state->unit];
        px_outline(state->compiled, unit, state->titles, state->title_count);
        unit->cut &= breaks_off(state, unit) || lacks_closing_lines(state, unit);
    }
    state->unit = state->title.name = PX_NONE;
    state->title_count = 0;
    state->layout = (px_row_layout){0};
    state->block = px_loop_at(0);
}

static void start_unit(reader *state, uint32_t file) {
    finish_unit(state);
    state->unit = px_log_add_unit(&state->log, file);
    if (state->unit == PX_NONE)
        return;
    px_unit *unit = &state->compiled->units[state->unit];
    unit->fortran = state->fortran;
    unit->folder = state->folder;
    unit->listed = unit->cut = true;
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

static void read_options(reader *state, px_unit *unit, const char *text) {
    bool starts = px_past(text, "Command line options") || px_past(text, "Effective options");
    const char *colon = starts ? strchr(text, ':') : NULL;
    state->in_options = colon || (state->in_options && *text == '-');
    if (!state->in_options)
        return;
    px_add_options(&unit->options, colon ? colon + 1 : text);
    unit->clang |= strstr(text, "-Nclang") || strstr(text, "-ffj-");
    state->compiled->failed |= unit->options.failed;
}

/* What a unit's listing has around its rows. */
static void read_frame(reader *state, px_unit *unit, const char *text) {
    read_options(state, unit, text);
    if (px_past(text, "Total information") || px_past(text, "Total prefetch num") ||
        px_past(text, "Statistics information"))
        unit->cut = false;
    else if (unit->fortran)
        read_title(state, text);
}

static void read_header(reader *state, const char *text) {
    if (px_past(text, "Fujitsu Fortran") || px_past(text, "Fujitsu C")) {
        finish_unit(state);
        state->fortran = px_past(text, "Fujitsu Fortran") != NULL;
        state->has_header = true;
        state->dated = strchr(text, ':') != NULL;
        state->folder = PX_NONE;
    } else if (state->has_header && px_past(text, "Current directory")) {
        state->folder = value_of(state, px_past(text, "Current directory"));
    } else if (state->has_header && px_past(text, "Source file")) {
        start_unit(state, value_of(state, px_past(text, "Source file")));
    } else if (state->unit != PX_NONE) {
        read_frame(state, &state->compiled->units[state->unit], text);
    }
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

static void read_other_line(reader *state, char *line, uint64_t number) {
    px_strip_colours(line);
    const char *text = px_past_blanks(line);
    if (state->unit != PX_NONE && px_past(text, "<<<"))
        px_loop_block_read(state->compiled, &state->compiled->units[state->unit], &state->block, text + 3);
    else if (!px_log_read(&state->log, line, number) &&
             (state->unit == PX_NONE || !px_row_layout_read(&state->layout, line, state->fortran)))
        read_header(state, text);
}

/* Unless the file is binary, close the lines, even after a failure. */
static proffx_status open_lines(px_lines *lines, px_source *source, bool *binary, proffx_error *error) {
    unsigned char start[512];
    size_t length;
    *binary = true;
    PX_TRY(px_source_peek(source, start, sizeof start, &length, error));
    if (source->encoding == PX_UTF8 && memchr(start, 0, length))
        return PROFFX_OK;
    PX_TRY(px_source_drain(source, error));
    *binary = false;
    PX_TRY(px_lines_open_whole(lines, source, error));
    return lines->at == lines->end ? px_lines_refill(lines, error) : PROFFX_OK;
}

typedef void line_fn(void *context, char *line, const px_lines *lines);

static proffx_status each_line(px_lines *lines, line_fn *take, void *context, proffx_error *error) {
    for (;;) {
        char *line;
        size_t length;
        PX_TRY(px_lines_next(lines, &line, &length, error));
        if (!line)
            return PROFFX_OK;
        take(context, line, lines);
    }
}

/* A last row that ends before its source text may have lost some of its marks. */
static void take_listing_line(void *context, char *line, const px_lines *lines) {
    reader *state = context;
    px_source_row row;
    if (state->compiled->failed)
        return;
    const char *source = px_row_read(&state->layout, line, strlen(line), &row);
    if (!source)
        read_other_line(state, line, lines->number);
    else if (*source || !px_lines_may_be_cut(lines))
        add_row(state, row, source);
}

proffx_status px_listing_read(px_compiled *compiled, px_source *source, px_judge judge, bool *records,
                              proffx_error *error) {
    px_lines lines;
    bool binary;
    proffx_status status = open_lines(&lines, source, &binary, error);
    if (binary)
        return status;
    reader state = {compiled, px_log_start(compiled, source->name, judge), PX_NONE, .unit = PX_NONE};
    finish_unit(&state);
    *records = status == PROFFX_OK && px_starts_records(&lines);
    if (status == PROFFX_OK)
        status = *records ? px_read_records(&state.log, &lines, error)
                          : each_line(&lines, take_listing_line, &state, error);
    finish_unit(&state);
    free(state.titles);
    px_log_finish(&state.log);
    px_lines_close(&lines);
    for (size_t i = state.log.first_unit; i < compiled->count; i++)
        compiled->units[i].recorded = *records;
    return compiled->failed ? px_no_memory(error) : status;
}

typedef struct copier {
    px_compiled *compiled;
    px_unit *unit;
} copier;

static void take_source_line(void *context, char *line, const px_lines *lines) {
    const copier *state = context;
    px_unit_add_row(state->compiled, state->unit, (px_source_row){.line = (uint32_t)lines->number}, line);
}

proffx_status px_listing_read_source(px_compiled *compiled, px_unit *unit, px_source *source,
                                     proffx_error *error) {
    px_lines lines;
    bool binary;
    proffx_status status = open_lines(&lines, source, &binary, error);
    if (binary)
        return status;
    if (status == PROFFX_OK)
        status = each_line(&lines, take_source_line, &(copier){compiled, unit}, error);
    px_lines_close(&lines);
    PX_TRY(status);
    px_outline(compiled, unit, NULL, 0);
    return compiled->failed ? px_no_memory(error) : PROFFX_OK;
}
