#include "io/csv.h"

#include "base/number.h"
#include "base/text.h"

#include <stdlib.h>

proffx_status px_csv_open(px_csv *csv, const px_source *source, uint64_t begin, uint64_t end,
                          proffx_error *error) {
    memset(csv, 0, sizeof *csv);
    csv->parser_ready = csv_init(&csv->parser, CSV_STRICT | CSV_STRICT_FINI) == 0;
    csv_set_delim(&csv->parser, (unsigned char)(source->delimiter ? source->delimiter : ','));
    csv_set_blk_size(&csv->parser, 4096);
    return px_lines_open(&csv->lines, source, begin, end, error);
}

void px_csv_close(px_csv *csv) {
    px_lines_close(&csv->lines);
    if (csv->parser_ready)
        csv_free(&csv->parser);
    csv->parser_ready = false;
    px_buffer_clear(&csv->storage);
    px_buffer_clear(&csv->joined);
}

void px_csv_accept_typed(px_csv *csv) {
    csv->typed = csv->libcsv_only = true;
    csv_set_opts(&csv->parser, 0);
}

/* Only a quote at the start of a field opens it. */
static bool ends_in_quotes(const char *line, char delimiter, bool quoted) {
    for (bool opens = !quoted; *line; line++) {
        bool toggles = *line == '"' && (quoted || opens);
        quoted ^= toggles;
        opens = toggles || *line == delimiter || (opens && *line == ' ');
    }
    return quoted;
}

/* A line break in a field becomes a blank. */
static proffx_status join_lines(px_csv *csv, char **line, size_t *length, proffx_error *error) {
    char delimiter = (char)csv_get_delim(&csv->parser);
    uint64_t first = csv->lines.number;
    csv->joined.length = 0;
    for (bool quoted = false;;) {
        if (!*line)
            return px_fail_at(error, PROFFX_ERROR_INPUT, csv->lines.stream.source->name, first,
                              "a quoted field is not closed; add the quote, or save the sheet again");
        px_buffer_add(&csv->joined, *line, *length);
        quoted = ends_in_quotes(*line, delimiter, quoted);
        if (!quoted)
            break;
        px_buffer_put(&csv->joined, " ");
        PX_TRY(px_lines_next(&csv->lines, line, length, error));
    }
    *line = csv->joined.bytes;
    *length = csv->joined.length;
    return csv->joined.failed ? px_no_memory(error) : PROFFX_OK;
}

/* Leaves the line as it was unless it succeeds. */
static bool split_plain(px_csv *csv, char *line, size_t length) {
    char delimiter = (char)csv_get_delim(&csv->parser);
    char *at = line, *stop = line + length;
    size_t count = 0;
    for (; *at == '"' && count < PX_MAX_FIELDS; at++) {
        char *close = memchr(at + 1, '"', (size_t)(stop - at - 1));
        if (!close || (close + 1 != stop && close[1] != delimiter))
            return false;
        csv->fields[count++] = px_field_trimmed(at + 1, close);
        at = close + 1;
        if (at != stop)
            continue;
        for (size_t i = 0; i < count; i++)
            line[(size_t)(csv->fields[i].text - line) + csv->fields[i].length] = '\0';
        csv->count = count;
        return true;
    }
    return false;
}

/* The storage was sized for the whole line, so it does not move. */
static void on_field(void *text, size_t length, void *context) {
    px_csv *csv = context;
    const char *start = text ? text : "";
    px_field field = px_field_trimmed(start, start + length);
    if (csv->count == PX_MAX_FIELDS) {
        csv->too_wide |= field.length > 0;
        return;
    }
    csv->fields[csv->count++] = (px_field){csv->storage.bytes + csv->storage.length, field.length};
    px_buffer_add(&csv->storage, field.text, field.length);
    px_buffer_add(&csv->storage, "", 1);
}

static proffx_status split_with_libcsv(px_csv *csv, const char *line, size_t length, proffx_error *error) {
    csv->storage.length = 0;
    if (!csv->parser_ready || !px_buffer_room(&csv->storage, length + PX_MAX_FIELDS + 1))
        return px_no_memory(error);
    if (csv_parse(&csv->parser, line, length, on_field, NULL, csv) != length) {
        if (csv_error(&csv->parser) != CSV_EPARSE)
            return px_no_memory(error);
        return px_csv_fail(csv, error,
                           "a quote stands in the middle of a field; use the profiler's own file");
    }
    if (csv_fini(&csv->parser, on_field, NULL, csv) != 0)
        return px_csv_fail(csv, error,
                           "a quoted field is not closed: the file is cut short or damaged. Copy it again");
    if (csv->too_wide)
        return px_fail_at(error, PROFFX_ERROR_LIMIT, csv->lines.stream.source->name, csv->lines.number,
                          "more fields than the limit of %d", PX_MAX_FIELDS);
    return PROFFX_OK;
}

proffx_status px_csv_next(px_csv *csv, proffx_error *error) {
    for (csv->count = 0; csv->count == 0;) {
        char *line;
        size_t length;
        PX_TRY(px_lines_next(&csv->lines, &line, &length, error));
        if (!line)
            return PROFFX_OK;
        /* DOS tools end a file with Ctrl-Z. */
        if (length == 0 || (length == 1 && line[0] == '\x1a'))
            continue;
        if (csv->typed)
            PX_TRY(join_lines(csv, &line, &length, error));
        char last = line[length - 1];
        csv->unproven =
            px_lines_may_be_cut(&csv->lines) && last != '"' && last != (char)csv_get_delim(&csv->parser);
        if (csv->libcsv_only || !split_plain(csv, line, length))
            PX_TRY(split_with_libcsv(csv, line, length, error));
        while (csv->count && csv->fields[csv->count - 1].length == 0)
            csv->count--;
    }
    return PROFFX_OK;
}

proffx_status px_csv_expect(const px_csv *csv, size_t count, proffx_error *error) {
    if (csv->count == count)
        return PROFFX_OK;
    return px_csv_fail(csv, error, "%zu fields where %zu are expected: %s", csv->count, count,
                       csv->count < count
                           ? "the file is cut short or damaged. Copy it again"
                           : "a thousands separator or a comma outside quotes? Use the profiler's own file");
}

proffx_status px_csv_count(const px_csv *csv, size_t index, const char *what, uint64_t *value,
                           proffx_error *error) {
    const px_field *field = &csv->fields[index];
    const char *why = px_parse_count(field->text, field->length, value);
    return why ? px_csv_fail(csv, error, "%s (field %zu): '%.60s' %s", what, index + 1, field->text, why)
               : PROFFX_OK;
}

proffx_status px_csv_id(const px_csv *csv, size_t index, const char *what, uint32_t *id,
                        proffx_error *error) {
    uint64_t value;
    PX_TRY(px_csv_count(csv, index, what, &value, error));
    if (value > PX_MAX_ID)
        return px_fail_at(error, PROFFX_ERROR_LIMIT, csv->lines.stream.source->name, csv->lines.number,
                          "%s %llu is past the limit of %d", what, (unsigned long long)value, PX_MAX_ID);
    *id = (uint32_t)value;
    return PROFFX_OK;
}

proffx_status px_csv_keep(const px_csv *csv, size_t index, char **text, proffx_error *error) {
    free(*text);
    *text = strdup(index < csv->count ? csv->fields[index].text : "");
    return *text ? PROFFX_OK : px_no_memory(error);
}

char px_csv_guess_delimiter(const char *line) {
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
