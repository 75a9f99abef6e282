/* Any record type of a self-describing CSV, as a table with the file's own headings. Nothing is interpreted.
 */
#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "formats/a64fx/format.h"
#include "formats/a64fx/header.h"
#include "formats/identify.h"
#include "formats/job.h"
#include "formats/list.h"
#include "io/csv.h"
#include "table/table.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>

#define LABEL "LABEL-"

typedef struct record_type {
    px_strings headings; /* made distinct */
    uint64_t rows;
    uint8_t kinds[PX_MAX_FIELDS]; /* for each column the least general kind that holds its values */
} record_type;

enum { KIND_COUNT, KIND_REAL, KIND_TEXT };

typedef struct survey {
    px_strings names;
    record_type *types;
    size_t capacity;
    uint32_t wanted;
    proffx_table *table; /* NULL in the first pass, which finds the types and their columns' kinds */
} survey;

static bool is_missing(const px_csv *csv, size_t field) {
    return field >= csv->count || csv->fields[field].length == 0 || px_csv_is(csv, field, "-");
}

static bool read_headings(const px_csv *csv, px_strings *headings) {
    for (size_t i = 1; i < csv->count; i++) {
        char name[300];
        snprintf(name, sizeof name, "%.256s", csv->fields[i].text);
        for (int copy = 2; headings->count < i; copy++) {
            if (px_strings_add_text(headings, name) == PX_NONE)
                return false;
            snprintf(name, sizeof name, "%.256s_%d", csv->fields[i].text, copy);
        }
    }
    return true;
}

static proffx_status read_label(survey *state, const px_csv *csv, proffx_error *error) {
    size_t known = state->names.count;
    px_strings headings = {0};
    uint32_t id = PX_NONE;
    if (known >= PX_MAX_RUNS)
        return px_csv_fail(csv, error, "more record types than the limit of %d", PX_MAX_RUNS);
    if (PX_RESERVE(state->types, state->capacity, known + 1) && read_headings(csv, &headings))
        id = px_strings_add_text(&state->names, csv->fields[0].text + strlen(LABEL));
    if (id == known) {
        state->types[id] = (record_type){.headings = headings};
        return PROFFX_OK;
    }
    bool same = id != PX_NONE && headings.count == state->types[id].headings.count;
    for (size_t i = 0; same && i < headings.count; i++)
        same = strcmp(headings.items[i].text, state->types[id].headings.items[i].text) == 0;
    px_strings_clear(&headings);
    if (id == PX_NONE)
        return px_no_memory(error);
    return same ? PROFFX_OK
                : px_csv_fail(csv, error, "this type had other headings before; were two files joined?");
}

static int kind_of(const px_field *field) {
    uint64_t count;
    double real;
    if (!px_parse_count(field->text, field->length, &count))
        return field->length > 1 && field->text[0] == '0' ? KIND_TEXT : KIND_COUNT;
    /* As a real, a longer number would lose digits. */
    return field->length <= 17 && px_parse_real(field->text, field->length, &real) ? KIND_REAL : KIND_TEXT;
}

static void put_row(proffx_table *table, const record_type *type, const px_csv *csv) {
    for (size_t i = 1; i <= type->headings.count; i++) {
        const px_field *field = &csv->fields[i];
        uint64_t count;
        double real;
        if (is_missing(csv, i))
            px_table_put_missing(table, PX_MISSING_NO_VALUE);
        else if (type->kinds[i] == KIND_TEXT)
            px_table_put_text(table, field->text);
        else if (type->kinds[i] == KIND_COUNT && !px_parse_count(field->text, field->length, &count))
            px_table_put_u64(table, count);
        else
            px_table_put_f64(table,
                             px_parse_real(field->text, field->length, &real) ? real : __builtin_nan(""));
    }
}

static proffx_status read_row(survey *state, const px_csv *csv, proffx_error *error) {
    uint32_t id = px_strings_find(&state->names, csv->fields[0].text, csv->fields[0].length);
    if (id == PX_NONE || !state->types)
        return px_csv_fail(csv, error, "the type '%.60s' has no LABEL record above it; the file is damaged",
                           csv->fields[0].text);
    record_type *type = &state->types[id];
    if (state->table) {
        if (id == state->wanted)
            put_row(state->table, type, csv);
        return PROFFX_OK;
    }
    /* Empty fields at the end of a whole line are dropped, and count as missing. */
    if (csv->count > type->headings.count || px_lines_may_be_cut(&csv->lines))
        PX_TRY(px_csv_expect(csv, 1 + type->headings.count, error));
    if (csv->unproven && !px_csv_is(csv, 0, "FAPP-cpupa"))
        return px_csv_fail(csv, error,
                           "the last line has no line end, so it may be cut short. If it is whole, add one");
    for (size_t i = 1; i < csv->count; i++)
        if (!is_missing(csv, i) && type->kinds[i] != KIND_TEXT)
            type->kinds[i] = (uint8_t)PX_MAX(type->kinds[i], kind_of(&csv->fields[i]));
    type->rows++;
    return PROFFX_OK;
}

static proffx_status pass(survey *state, const px_source *source, proffx_error *error) {
    px_csv csv;
    proffx_status status = px_csv_open(&csv, source, 0, UINT64_MAX, error);
    while (status == PROFFX_OK && (status = px_csv_next(&csv, error)) == PROFFX_OK && csv.count)
        status = px_a64fx_is_label(csv.fields[0].text) ? read_label(state, &csv, error)
                                                       : read_row(state, &csv, error);
    px_csv_close(&csv);
    return status;
}

static proffx_table *list_types(const survey *state) {
    proffx_table *table = px_table_new("record-types");
    px_table_add_key(table, "type", PROFFX_TYPE_STRING);
    px_table_add_column(table, "rows", PROFFX_TYPE_U64, NULL);
    px_table_add_column(table, "columns", PROFFX_TYPE_STRING, NULL);
    for (size_t i = 0; i < state->names.count; i++) {
        px_buffer columns = {0};
        for (size_t j = 0; j < state->types[i].headings.count; j++) {
            px_buffer_comma(&columns);
            px_buffer_put(&columns, state->types[i].headings.items[j].text);
        }
        px_table_put_text(table, state->names.items[i].text);
        px_table_put_u64(table, state->types[i].rows);
        px_table_put_buffer(table, &columns);
    }
    return table;
}

/* "FAPP-core", "LABEL-FAPP-core" and "core" all name one type. */
static proffx_status choose_type(survey *state, const char *file, const char *name, proffx_error *error) {
    px_buffer choices = {0};
    state->wanted = PX_NONE;
    name += px_a64fx_is_label(name) ? strlen(LABEL) : 0;
    for (uint32_t i = 0; i < state->names.count; i++) {
        const char *type = state->names.items[i].text, *dash = strchr(type, '-');
        if (px_text_equal_nocase(type, name) ||
            (state->wanted == PX_NONE && dash && px_text_equal_nocase(dash + 1, name)))
            state->wanted = i;
        px_buffer_comma(&choices);
        px_buffer_put(&choices, type);
    }
    proffx_status status = state->wanted != PX_NONE ? PROFFX_OK
                                                    : px_fail_at(error, PROFFX_ERROR_QUERY, file, 0,
                                                                 "no record type '%.60s'; it has %s", name,
                                                                 px_buffer_text(&choices));
    px_buffer_clear(&choices);
    return status;
}

/* A counter file is held against its totals here as everywhere. */
static proffx_status verify_counters(px_source *source, proffx_error *error) {
    px_job job = {.format = &px_format_a64fx};
    px_rows *rows = NULL;
    proffx_status status = job.format->scan(&job, &(px_files){.sources = source, .count = 1}, error);
    if (status == PROFFX_OK)
        status = job.format->read_rows(job.runs, &(px_read_options){.jobs = 1}, &rows, error);
    px_rows_free(rows);
    px_job_clear(&job);
    return status == PROFFX_ERROR_NO_PROFILE ? PROFFX_OK : status;
}

static proffx_status read_table(survey *state, px_source *source, const char *name, proffx_error *error) {
    static const proffx_type types[] = {PROFFX_TYPE_U64, PROFFX_TYPE_F64, PROFFX_TYPE_STRING};
    const px_format *format;
    PX_TRY(px_format_identify(px_formats, source, &format, error));
    if (format != &px_format_a64fx)
        return px_fail_at(error, PROFFX_ERROR_INPUT, source->name, 0,
                          "is a %s file, which has no LABEL- records; try 'proffx info'", format->name);
    PX_TRY(verify_counters(source, error));
    PX_TRY(pass(state, source, error));
    if (!name) {
        state->table = list_types(state);
        return PROFFX_OK;
    }
    PX_TRY(choose_type(state, source->name, name, error));
    const record_type *type = &state->types[state->wanted];
    state->table = px_table_new("records");
    for (size_t i = 0; i < type->headings.count; i++)
        px_table_add_column(state->table, type->headings.items[i].text, types[type->kinds[i + 1]], NULL);
    return state->table ? pass(state, source, error) : PROFFX_OK;
}

static bool open_if_labelled(px_source *source, const char *path) {
    struct stat facts;
    const px_format *format = NULL;
    proffx_error ignored;
    px_source_clear(source);
    return stat(path, &facts) == 0 && S_ISREG(facts.st_mode) &&
           px_source_open(source, path, &ignored) == PROFFX_OK &&
           px_format_identify(px_formats, source, &format, &ignored) == PROFFX_OK &&
           format == &px_format_a64fx;
}

/* Each file is a separate execution with its own headings, so a folder stands for its first one. */
static proffx_status open_first_in(px_source *source, const char *folder, proffx_error *error) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, versionsort);
    if (count < 0)
        return px_fail_errno(error, folder, "list it", errno);
    bool found = false;
    for (int i = 0; i < count; i++) {
        px_buffer path = {0};
        px_buffer_printf(&path, "%s%s%s", folder, strchr(folder, 0)[-1] == '/' ? "" : "/",
                         entries[i]->d_name);
        found = found || open_if_labelled(source, px_buffer_text(&path));
        px_buffer_clear(&path);
        free(entries[i]);
    }
    free(entries);
    return found ? PROFFX_OK
                 : px_fail_at(error, PROFFX_ERROR_NO_PROFILE, folder, 0,
                              "no file in this folder has LABEL- records; try 'proffx info'");
}

proffx_status proffx_records(const char *path, const char *type, proffx_table **table, proffx_error *error) {
    survey state = {0};
    px_source source;
    proffx_status status = px_source_open(&source, path, error);
    bool folder = S_ISDIR(source.facts.st_mode);
    if (folder)
        status = open_first_in(&source, path, error);
    if (status == PROFFX_OK)
        status = read_table(&state, &source, type, error);
    if (folder && state.table)
        px_table_warn(state.table, PX_W_one_file,
                      "these are the records of %s alone; name a file to see another's", source.name);
    for (size_t i = 0; i < state.names.count; i++)
        px_strings_clear(&state.types[i].headings);
    px_strings_clear(&state.names);
    free(state.types);
    px_source_clear(&source);
    return px_table_finish(state.table, status, table, error);
}
