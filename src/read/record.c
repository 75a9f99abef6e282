#include "read/record.h"

#include "base/number.h"
#include "base/text.h"

#include <stdlib.h>

proffx_status px_record_open(px_record *record, const px_source *source, uint64_t begin, uint64_t end,
                             proffx_error *error) {
    memset(record, 0, sizeof *record);
    record->parser_ready = csv_init(&record->parser, CSV_STRICT | CSV_STRICT_FINI) == 0;
    csv_set_delim(&record->parser, (unsigned char)(source->delimiter ? source->delimiter : ','));
    csv_set_blk_size(&record->parser, 4096);
    return px_lines_open(&record->lines, source, begin, end, error);
}

void px_record_close(px_record *record) {
    px_lines_close(&record->lines);
    if (record->parser_ready)
        csv_free(&record->parser);
    record->parser_ready = false;
    px_buffer_clear(&record->storage);
}

/* Leaves the line as it was unless it succeeds. */
static bool split_plain(px_record *record, char *line, size_t length) {
    char delimiter = (char)csv_get_delim(&record->parser);
    char *at = line, *stop = line + length;
    size_t count = 0;
    for (; *at == '"' && count < PX_MAX_FIELDS; at++) {
        char *close = memchr(at + 1, '"', (size_t)(stop - at - 1));
        if (!close || (close + 1 != stop && close[1] != delimiter))
            return false;
        record->fields[count++] = px_field_trimmed(at + 1, close);
        at = close + 1;
        if (at != stop)
            continue;
        for (size_t i = 0; i < count; i++)
            line[(size_t)(record->fields[i].text - line) + record->fields[i].length] = '\0';
        record->count = count;
        return true;
    }
    return false;
}

/* The storage was sized for the whole line, so it does not move. */
static void on_field(void *text, size_t length, void *context) {
    px_record *record = context;
    const char *start = text ? text : "";
    px_field field = px_field_trimmed(start, start + length);
    if (record->count == PX_MAX_FIELDS) {
        record->too_wide |= field.length > 0;
        return;
    }
    record->fields[record->count++] =
        (px_field){record->storage.bytes + record->storage.length, field.length};
    px_buffer_add(&record->storage, field.text, field.length);
    px_buffer_add(&record->storage, "", 1);
}

static proffx_status split_with_libcsv(px_record *record, const char *line, size_t length,
                                       proffx_error *error) {
    record->storage.length = 0;
    if (!record->parser_ready || !px_buffer_room(&record->storage, length + PX_MAX_FIELDS + 1))
        return px_no_memory(error);
    if (csv_parse(&record->parser, line, length, on_field, NULL, record) != length) {
        if (csv_error(&record->parser) != CSV_EPARSE)
            return px_no_memory(error);
        return px_record_fail(record, error,
                              "a quote stands in the middle of a field; use the profiler's own file");
    }
    if (csv_fini(&record->parser, on_field, NULL, record) != 0)
        return px_record_fail(
            record, error, "a quoted field is not closed: the file is cut short or damaged. Copy it again");
    if (record->too_wide)
        return px_fail_at(error, PROFFX_ERROR_LIMIT, record->lines.stream.source->name, record->lines.number,
                          "more fields than the limit of %d", PX_MAX_FIELDS);
    return PROFFX_OK;
}

proffx_status px_record_next(px_record *record, proffx_error *error) {
    for (record->count = 0; record->count == 0;) {
        char *line;
        size_t length;
        PX_TRY(px_lines_next(&record->lines, &line, &length, error));
        if (!line)
            return PROFFX_OK;
        /* DOS tools end a file with Ctrl-Z. */
        if (length == 0 || (length == 1 && line[0] == '\x1a'))
            continue;
        char last = line[length - 1];
        record->unproven = px_lines_may_be_cut(&record->lines) && last != '"' &&
                           last != (char)csv_get_delim(&record->parser);
        if (record->libcsv_only || !split_plain(record, line, length))
            PX_TRY(split_with_libcsv(record, line, length, error));
        while (record->count && record->fields[record->count - 1].length == 0)
            record->count--;
    }
    return PROFFX_OK;
}

proffx_status px_record_expect(const px_record *record, size_t count, proffx_error *error) {
    if (record->count == count)
        return PROFFX_OK;
    return px_record_fail(
        record, error, "%zu fields where %zu are expected: %s", record->count, count,
        record->count < count
            ? "the file is cut short or damaged. Copy it again"
            : "a thousands separator or a comma outside quotes? Use the profiler's own file");
}

proffx_status px_record_count(const px_record *record, size_t index, const char *what, uint64_t *value,
                              proffx_error *error) {
    const px_field *field = &record->fields[index];
    const char *why = px_parse_count(field->text, field->length, value);
    return why ? px_record_fail(record, error, "%s (field %zu): '%.60s' %s", what, index + 1, field->text,
                                why)
               : PROFFX_OK;
}

proffx_status px_record_id(const px_record *record, size_t index, const char *what, uint32_t *id,
                           proffx_error *error) {
    uint64_t value;
    PX_TRY(px_record_count(record, index, what, &value, error));
    if (value > PX_MAX_ID)
        return px_fail_at(error, PROFFX_ERROR_LIMIT, record->lines.stream.source->name, record->lines.number,
                          "%s %llu is past the limit of %d", what, (unsigned long long)value, PX_MAX_ID);
    *id = (uint32_t)value;
    return PROFFX_OK;
}

proffx_status px_record_keep(const px_record *record, size_t index, char **text, proffx_error *error) {
    free(*text);
    *text = strdup(index < record->count ? record->fields[index].text : "");
    return *text ? PROFFX_OK : px_no_memory(error);
}

char px_record_guess_delimiter(const char *line) {
    char found = 0;
    for (bool quoted = false; *line; line++) {
        quoted ^= *line == '"';
        if (!quoted && strchr(",;|", *line))
            return *line;
        if (!quoted && *line == '\t')
            found = '\t';
    }
    return found;
}
