#include "formats/listing/records.h"

#include "formats/listing/words.h"

#include <yaml.h>

#define REMEDY "; copy or build it again"

/* A record has four levels: itself, its arguments, one of them, and that one's place. */
enum { DEEPEST = 8 };
enum { PASS, NAME, FUNCTION, FILE_NAME, LINE, COLUMN, TEXT, KIND, FIELD_COUNT };

typedef struct level {
    char key[16]; /* of the value that comes next, if it has one */
    bool mapping;
    size_t items; /* keys and values, so far */
} level;

typedef struct reader {
    px_log *log;
    px_lines *lines;
    proffx_error *error;
    proffx_status status; /* of the input */
    px_buffer fields[FIELD_COUNT];
    level levels[DEEPEST];
    size_t depth;
    uint64_t first_line; /* of the record */
} reader;

bool px_starts_records(const px_lines *lines) {
    static const char *const kinds[] = {"--- !Passed", "--- !Missed", "--- !Analysis", "--- !Failure"};
    const char *at = lines->at;
    while (at < lines->end && (*at == '\n' || px_is_blank(*at)))
        at++;
    for (size_t i = 0; i < PX_COUNT(kinds); i++)
        if ((size_t)(lines->end - at) > strlen(kinds[i]) && px_past(at, kinds[i]))
            return true;
    return false;
}

static int give_bytes(void *context, unsigned char *bytes, size_t size, size_t *got) {
    reader *state = context;
    px_lines *lines = state->lines;
    if (lines->at == lines->end)
        state->status = px_lines_refill(lines, state->error);
    if (state->status != PROFFX_OK)
        return false;
    *got = PX_MIN(size, (size_t)(lines->end - lines->at));
    for (size_t i = 0; i < *got; i++)
        lines->number += (bytes[i] = (unsigned char)*lines->at++) == '\n';
    return true;
}

#define refuse(state, line, ...)                                                                             \
    px_fail_at((state)->error, PROFFX_ERROR_INPUT, (state)->lines->stream.source->name, line, __VA_ARGS__)

static bool is_under(const reader *state, size_t depth, const char *key) {
    return strcmp(state->levels[depth].key, key) == 0;
}

/* The remark's text is the first value of each argument. FIELD_COUNT for a value of no interest. */
static int field_here(const reader *state) {
    static const char *const keys[] = {"Pass", "Name", "Function", "File", "Line", "Column"};
    if (state->depth == 3)
        return is_under(state, 0, "Args") && state->levels[2].items == 1 ? TEXT : FIELD_COUNT;
    bool place = state->depth == 2 && is_under(state, 0, "DebugLoc");
    for (int i = place ? FILE_NAME : PASS; (place || state->depth == 1) && i < (place ? TEXT : FILE_NAME);
         i++)
        if (is_under(state, state->depth - 1, keys[i]))
            return i;
    return FIELD_COUNT;
}

static void take_scalar(reader *state, const char *text, size_t length) {
    level *own = &state->levels[state->depth - 1];
    if (own->mapping && own->items % 2 == 0) {
        size_t kept = length < sizeof own->key ? length : 0;
        memcpy(own->key, text, kept);
        own->key[kept] = '\0';
    } else {
        int field = field_here(state);
        if (field != FIELD_COUNT)
            px_buffer_add(&state->fields[field], text, length);
    }
    own->items++;
}

static uint32_t number_in(reader *state, int field) {
    const char *at = px_buffer_text(&state->fields[field]);
    uint32_t number = px_take_number(&at);
    return *at ? PX_NONE : number;
}

/* The kind becomes the option that would print the remark. */
static void add_remark(reader *state) {
    px_buffer *fields = state->fields;
    const char *kind = px_buffer_text(&fields[KIND]);
    const char *option = px_past(kind, "!Passed") ? "" : px_past(kind, "!Analysis") ? "-analysis" : "-missed";
    fields[KIND].length = 0;
    px_buffer_printf(&fields[KIND], "-Rpass%s%s%s", option, fields[PASS].length ? "=" : "",
                     px_buffer_text(&fields[PASS]));
    for (size_t i = 0; i < fields[TEXT].length; i++)
        if (fields[TEXT].bytes[i] == '\n')
            fields[TEXT].bytes[i] = ' ';
    px_buffer_put(&fields[TEXT], " "); /* a number at the very end would count as cut */
    px_compiler_message message = {.code = px_buffer_text(&fields[KIND]),
                                   .file = px_buffer_text(&fields[FILE_NAME]),
                                   .text = px_buffer_text(&fields[TEXT]),
                                   .code_length = fields[KIND].length,
                                   .file_length = fields[FILE_NAME].length,
                                   .text_length = px_trimmed_length(px_buffer_text(&fields[TEXT])),
                                   .line = number_in(state, LINE),
                                   .column = number_in(state, COLUMN),
                                   .number = px_only_number(px_buffer_text(&fields[TEXT]))};
    if (message.file_length && px_is_about_a_loop(message.code, message.text))
        px_log_add(state->log, &message);
}

static proffx_status end_record(reader *state, const yaml_event_t *event) {
    px_buffer *fields = state->fields;
    for (size_t i = 0; i < FIELD_COUNT; i++)
        if (fields[i].failed)
            return px_no_memory(state->error);
    if (event->data.document_end.implicit)
        return refuse(state, state->first_line,
                      "the record that starts here has no closing '...', so it is cut short" REMEDY);
    bool placed = fields[FILE_NAME].length || fields[LINE].length || fields[COLUMN].length;
    if (!fields[KIND].length || !fields[NAME].length || !fields[FUNCTION].length ||
        (placed && (!fields[FILE_NAME].length || number_in(state, LINE) == PX_NONE)))
        return refuse(state, state->first_line,
                      "the record that starts here lacks its kind, Name, Function, File or Line" REMEDY);
    add_remark(state);
    for (size_t i = 0; i < FIELD_COUNT; i++)
        fields[i].length = 0;
    return state->log->compiled->failed ? px_no_memory(state->error) : PROFFX_OK;
}

static proffx_status open_level(reader *state, const yaml_event_t *event) {
    bool mapping = event->type == YAML_MAPPING_START_EVENT;
    if (state->depth == DEEPEST)
        return refuse(state, event->start_mark.line + 1, "no record of LLVM's is nested this deeply" REMEDY);
    if (!state->depth && mapping && event->data.mapping_start.tag)
        px_buffer_put(&state->fields[KIND], (const char *)event->data.mapping_start.tag);
    state->levels[state->depth++] = (level){.mapping = mapping};
    return PROFFX_OK;
}

static proffx_status take_event(reader *state, const yaml_event_t *event) {
    switch (event->type) {
    case YAML_ALIAS_EVENT:
        return refuse(state, event->start_mark.line + 1,
                      "LLVM writes no YAML aliases, so none is read" REMEDY);
    case YAML_DOCUMENT_START_EVENT:
        state->first_line = event->start_mark.line + 1;
        return PROFFX_OK;
    case YAML_DOCUMENT_END_EVENT:
        return end_record(state, event);
    case YAML_MAPPING_START_EVENT:
    case YAML_SEQUENCE_START_EVENT:
        return open_level(state, event);
    case YAML_MAPPING_END_EVENT:
    case YAML_SEQUENCE_END_EVENT:
        if (--state->depth)
            state->levels[state->depth - 1].items++;
        return PROFFX_OK;
    case YAML_SCALAR_EVENT:
        if (state->depth)
            take_scalar(state, (const char *)event->data.scalar.value, event->data.scalar.length);
        return PROFFX_OK;
    default:
        return PROFFX_OK;
    }
}

/* Of a bad byte libyaml knows no line, and it reads ahead. So that line is only a bound. */
static proffx_status explain_failure(const reader *state, const yaml_parser_t *parser) {
    if (state->status != PROFFX_OK)
        return state->status;
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem)
        return px_no_memory(state->error);
    if (parser->error == YAML_READER_ERROR)
        return refuse(state, parser->mark.line + 1,
                      "the records are damaged from here on, at byte %zu: %s" REMEDY, parser->problem_offset,
                      parser->problem);
    return refuse(state, PX_MIN(parser->problem_mark.line + 1, state->lines->number),
                  "the record is cut short or damaged: %s" REMEDY, parser->problem);
}

proffx_status px_read_records(px_log *log, px_lines *lines, proffx_error *error) {
    reader state = {.log = log, .lines = lines, .error = error};
    yaml_parser_t parser;
    yaml_event_t event;
    if (!yaml_parser_initialize(&parser))
        return px_no_memory(error);
    yaml_parser_set_input(&parser, give_bytes, &state);
    proffx_status status = PROFFX_OK;
    for (bool more = true; more && status == PROFFX_OK; yaml_event_delete(&event)) {
        status = yaml_parser_parse(&parser, &event) ? take_event(&state, &event)
                                                    : explain_failure(&state, &parser);
        more = event.type != YAML_STREAM_END_EVENT;
    }
    yaml_parser_delete(&parser);
    for (size_t i = 0; i < FIELD_COUNT; i++)
        px_buffer_clear(&state.fields[i]);
    return status;
}
