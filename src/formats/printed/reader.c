/* The lines and words of a text report: fields, numbers, names and scopes. */
#include "formats/printed/reader.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

proffx_status px_printed_next_line(px_printed_reader *reader, const char **line, size_t *indent) {
    char *text;
    size_t length;
    PX_TRY(px_lines_next(&reader->lines, &text, &length, reader->error));
    *line = text;
    if (!text)
        return PROFFX_OK;
    if (memchr(text, '\0', length))
        return px_printed_fail(reader,
                               "the line holds NUL bytes, as after a full disk; write the report again");
    while (length && (px_is_blank(text[length - 1]) || text[length - 1] == '\f'))
        text[--length] = '\0';
    while (px_is_blank(**line))
        ++*line;
    if (indent)
        *indent = (size_t)(*line - text);
    return PROFFX_OK;
}

static const char *skip_blanks(const char *at) {
    while (px_is_blank(*at))
        at++;
    return at;
}

px_field px_printed_field(const char **at) {
    const char *start = skip_blanks(*at);
    *at = start + strcspn(start, " \t");
    return (px_field){start, (size_t)(*at - start)};
}

bool px_printed_take(const char **at, const char *phrase) {
    const char *text = skip_blanks(*at);
    for (; *phrase; phrase++) {
        if (*phrase == ' ')
            text = skip_blanks(text);
        else if (px_lower(*text++) != px_lower(*phrase))
            return false;
    }
    if (*text && !px_is_blank(*text))
        return false;
    *at = skip_blanks(text);
    return true;
}

bool px_printed_is_rule(const char *line, char stroke) {
    size_t length = 0;
    while (line[length] == stroke)
        length++;
    return length >= 4 && line[length] == '\0';
}

static int shown(px_field field) {
    return (int)PX_MIN(field.length, 40);
}

static bool is_absent(px_field field) {
    return px_field_is(field, "--") || px_field_is(field, "-");
}

proffx_status px_printed_count(px_printed_reader *reader, px_field field, uint64_t most, uint64_t *value) {
    *value = PX_NO_COUNT;
    if (is_absent(field))
        return PROFFX_OK;
    const char *fault = px_parse_count(field.text, field.length, value);
    if (fault)
        return px_printed_fail(reader, "'%.*s' %s; write the report again", shown(field), field.text, fault);
    return *value <= most ? PROFFX_OK
                          : px_printed_limit(reader, "%.*s is above the limit of %llu", shown(field),
                                             field.text, (unsigned long long)most);
}

proffx_status px_printed_id(px_printed_reader *reader, px_field field, uint32_t *id) {
    uint64_t value;
    PX_TRY(px_printed_count(reader, field, PX_MAX_ID, &value));
    *id = value == PX_NO_COUNT ? PX_NONE : (uint32_t)value;
    return PROFFX_OK;
}

proffx_status px_printed_real(px_printed_reader *reader, px_field field, double *value) {
    /* A region too short to time has rates that printf spells like these. */
    static const char *const undefined[] = {"nan", "-nan", "NaN", "inf", "Inf"};
    bool absent = is_absent(field);
    for (size_t i = 0; i < PX_COUNT(undefined); i++)
        absent |= px_field_is(field, undefined[i]);
    *value = NAN;
    if (absent || (px_parse_real(field.text, field.length, value) && isfinite(*value)))
        return PROFFX_OK;
    return px_printed_fail(reader, "'%.*s' is not a number; write the report again", shown(field),
                           field.text);
}

proffx_status px_printed_name(px_printed_reader *reader, px_field field, uint32_t *name) {
    *name =
        px_strings_add_next(&reader->printed->samples.names, &reader->last_name, field.text, field.length);
    return *name != PX_NONE ? PROFFX_OK : px_no_memory(reader->error);
}

proffx_status px_printed_split(px_printed_reader *reader, const char *line, px_field *fields,
                               const char **rest) {
    for (int i = 0; i < reader->column_count; i++) {
        fields[i] = px_printed_field(&line);
        if (fields[i].length == 0)
            return px_printed_fail(reader,
                                   "the row has %d fields but its heading has %d; write the report again", i,
                                   reader->column_count);
    }
    *rest = skip_blanks(line);
    return PROFFX_OK;
}

static bool take_numbered(const char **at, const char *word, px_field *number) {
    const char *text = *at;
    if (!px_printed_take(&text, word) || !px_is_digit(*text))
        return false;
    *number = px_printed_field(&text);
    *at = text;
    return true;
}

proffx_status px_printed_note_spawn(px_printed_reader *reader) {
    return px_warn(&reader->header->warnings, PX_W_spawned_processes, "spawned processes %s",
                   reader->printed->sampled
                       ? "count towards the application, but their own rows are passed over"
                       : "are passed over: the figures are of the processes that the job started with")
               ? PROFFX_OK
               : px_no_memory(reader->error);
}

static proffx_status enter_process(px_printed_reader *reader, px_field number, const char **text) {
    const px_printed *printed = reader->printed;
    uint32_t process;
    PX_TRY(px_printed_id(reader, number, &process));
    reader->scope = (px_scope){process, PX_NONE};
    reader->spawned = false;
    if (px_printed_take(text, "( Spawn")) {
        reader->spawned = !px_field_is(px_printed_field(text), "0)");
        if (reader->spawned)
            PX_TRY(px_printed_note_spawn(reader));
    }
    if (!reader->spawned && (process < printed->first_process || process > printed->last_process))
        return px_printed_fail(
            reader, "process %u is not among those of the header, %u to %u; write the report again", process,
            printed->first_process, printed->last_process);
    return PROFFX_OK;
}

static proffx_status enter_thread(px_printed_reader *reader, px_field number) {
    if (reader->scope.process == PX_NONE && reader->printed->process_count > 1)
        return px_printed_fail(reader, "this thread follows no process; write the report again");
    if (reader->scope.process == PX_NONE)
        reader->scope.process = reader->printed->first_process;
    reader->printed->threaded = true;
    return px_printed_id(reader, number, &reader->scope.thread);
}

proffx_status px_printed_scope(px_printed_reader *reader, const char *text, bool *found) {
    px_field number;
    *found = px_printed_take(&text, "Application");
    if (*found) {
        reader->scope = PX_APPLICATION;
        reader->spawned = false;
    } else if (take_numbered(&text, "Process", &number)) {
        *found = true;
        PX_TRY(enter_process(reader, number, &text));
    }
    px_printed_take(&text, "-");
    if (take_numbered(&text, "Thread", &number)) {
        *found = true;
        PX_TRY(enter_thread(reader, number));
    }
    reader->scoped |= *found;
    return PROFFX_OK;
}

proffx_status px_printed_note(px_printed_reader *reader, const char *format, ...) {
    enum { MOST_NOTES = 12 };
    char text[400];
    va_list arguments;
    if (++reader->notes > MOST_NOTES)
        return PROFFX_OK;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return px_warn(&reader->header->warnings, PX_W_odd_line, "%s:%llu: %s%s",
                   reader->lines.stream.source->name, (unsigned long long)reader->lines.number, text,
                   reader->notes == MOST_NOTES ? " (further notes on this file are left out)" : "")
               ? PROFFX_OK
               : px_no_memory(reader->error);
}
