#include "answers/compare/sheet.h"

#include "answers/compare/paths.h"
#include "base/decode.h"
#include "base/memory.h"
#include "io/csv.h"

typedef struct reading {
    px_sheet *sheet;
    px_source source;
    px_csv csv;
    size_t key, width;         /* the field that names the profile, and how many the header has */
    bool named[PX_MAX_FIELDS]; /* the fields that are parameters */
    px_buffer text;
} reading;

static size_t find_key(const px_csv *csv) {
    size_t field = 0;
    while (field < csv->count && !px_text_equal_nocase(csv->fields[field].text, "profile"))
        field++;
    return field;
}

/* Leaves the reader on the header, or at the end. Titles and notes may stand above it. */
static proffx_status seek_header(reading *state, char delimiter, proffx_error *error) {
    px_csv_close(&state->csv);
    state->source.delimiter = state->sheet->delimiter = delimiter;
    PX_TRY(px_csv_open(&state->csv, &state->source, 0, state->source.size, error));
    px_csv_accept_typed(&state->csv);
    do {
        PX_TRY(px_csv_next(&state->csv, error));
        state->key = find_key(&state->csv);
        state->width = state->csv.count;
    } while (state->width && (state->key == state->width || state->width == 1));
    return PROFFX_OK;
}

static proffx_status find_header(reading *state, proffx_error *error) {
    for (const char *delimiter = ",;\t|"; *delimiter; delimiter++) {
        proffx_status status = seek_header(state, *delimiter, error);
        if (status == PROFFX_OK ? state->width > 0 : status != PROFFX_ERROR_INPUT)
            return status;
    }
    return px_fail_at(
        error, PROFFX_ERROR_INPUT, state->sheet->file, 1,
        "no row has the heading 'profile' beside those of the parameters; save the sheet as CSV, "
        "with a header such as profile,size,variant");
}

static proffx_status take_header(reading *state, proffx_error *error) {
    const px_csv *csv = &state->csv;
    for (size_t i = 0; i < csv->count; i++) {
        const char *name = csv->fields[i].text;
        for (size_t before = 0; *name && before < i; before++)
            if (px_text_equal_nocase(name, "profile") ? before == state->key : px_csv_is(csv, before, name))
                return px_csv_fail(csv, error, "the heading '%.100s' stands twice; rename one", name);
        state->named[i] = *name && i != state->key;
        if (state->named[i])
            px_table_add_column(state->sheet->cells, name, PROFFX_TYPE_STRING, NULL);
    }
    return PROFFX_OK;
}

static proffx_status take_profile(reading *state, proffx_error *error) {
    px_sheet *sheet = state->sheet;
    char *name = (char *)state->csv.fields[state->key].text;
    size_t known = sheet->profiles.count;
    for (char *at = name; (at = strchr(at, '\\')) != NULL;)
        *at = '/';
    px_path_between(name, 0, px_path_depth(name), &state->text);
    uint32_t row = px_strings_add_text(&sheet->profiles, px_buffer_text(&state->text));
    if (row == PX_NONE || state->text.failed || !PX_RESERVE(sheet->lines, sheet->line_capacity, known + 1))
        return px_no_memory(error);
    if (row < known)
        return px_csv_fail(&state->csv, error,
                           "the profile '%.200s' stands twice, here and on line %llu; keep one", name,
                           (unsigned long long)sheet->lines[row]);
    sheet->lines[row] = state->csv.lines.number;
    return PROFFX_OK;
}

/* Rows without a profile are notes or sums, and a header can be repeated. */
static proffx_status take_row(reading *state, proffx_error *error) {
    const px_csv *csv = &state->csv;
    if (csv->count <= state->key || csv->fields[state->key].length == 0 || find_key(csv) == state->key)
        return PROFFX_OK;
    if (csv->count > state->width)
        return px_csv_fail(csv, error,
                           "%zu fields under %zu headings; give each column a heading, and put a value with "
                           "'%c' in quotes",
                           csv->count, state->width, state->sheet->delimiter);
    PX_TRY(take_profile(state, error));
    for (size_t i = 0; i < state->width; i++)
        if (state->named[i])
            px_table_put_text(state->sheet->cells, i < csv->count ? csv->fields[i].text : "");
    return PROFFX_OK;
}

static proffx_status read_stream(px_stream *stream, px_buffer *bytes, proffx_error *error) {
    enum { STEP = 4096 };
    for (size_t got = STEP; got == STEP; bytes->length += got) {
        char *room = px_buffer_room(bytes, STEP);
        if (!room)
            return px_no_memory(error);
        if (bytes->length > PX_MAX_SHEET)
            return px_fail_at(error, PROFFX_ERROR_LIMIT, stream->source->name, 0,
                              "larger than the limit of 64 MiB for a file of parameters");
        PX_TRY(px_stream_read(stream, room, STEP, &got, error));
    }
    return PROFFX_OK;
}

static proffx_status read_bytes(reading *state, proffx_error *error) {
    unsigned char start[4];
    size_t size;
    px_stream stream;
    PX_TRY(px_source_open(&state->source, state->sheet->file, error));
    PX_TRY(px_source_peek(&state->source, start, sizeof start, &size, error));
    if (size == sizeof start && memcmp(start, "PK\3\4", size) == 0)
        return px_fail_at(error, PROFFX_ERROR_INPUT, state->sheet->file, 0,
                          "this is a workbook or an archive; save the sheet as CSV");
    PX_TRY(px_source_drain(&state->source, error));
    proffx_status status = px_stream_open(&stream, &state->source, 0, UINT64_MAX, error);
    if (status == PROFFX_OK)
        status = read_stream(&stream, &state->text, error);
    px_stream_close(&stream);
    return status;
}

static proffx_status open_source(reading *state, const char *encoding, proffx_error *error) {
    const char *file = state->sheet->file;
    PX_TRY(read_bytes(state, error));
    PX_TRY(px_decode(&state->text, encoding, file, error));
    px_source_clear(&state->source);
    return px_source_from_memory(&state->source, file, state->text.bytes, state->text.length, error);
}

static proffx_status read_rows(reading *state, const char *encoding, proffx_error *error) {
    PX_TRY(open_source(state, encoding, error));
    PX_TRY(find_header(state, error));
    PX_TRY(take_header(state, error));
    while (state->csv.count) {
        PX_TRY(px_csv_next(&state->csv, error));
        PX_TRY(take_row(state, error));
    }
    return px_table_is_sound(state->sheet->cells) ? PROFFX_OK : px_no_memory(error);
}

proffx_status px_sheet_read(px_sheet *sheet, const char *file, const char *encoding, proffx_error *error) {
    *sheet = (px_sheet){.file = file, .cells = px_table_new("sheet")};
    reading state = {.sheet = sheet};
    proffx_status status = read_rows(&state, encoding, error);
    px_csv_close(&state.csv);
    px_source_clear(&state.source);
    px_buffer_clear(&state.text);
    return status;
}

void px_sheet_clear(px_sheet *sheet) {
    proffx_table_free(sheet->cells);
    px_strings_clear(&sheet->profiles);
    free(sheet->lines);
    *sheet = (px_sheet){0};
}
