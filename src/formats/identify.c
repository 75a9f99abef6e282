#include "formats/identify.h"

#include "base/text.h"
#include "formats/xml/root.h"
#include "io/csv.h"
#include "io/packing.h"

/* How much job log may stand above a header. */
enum { SEARCH_BYTES = 1 << 20 };

static const px_format *probe_bytes(const px_format *const *formats, const unsigned char *bytes,
                                    size_t size) {
    while (*formats && !((*formats)->probe && (*formats)->probe(bytes, size)))
        formats++;
    return *formats;
}

static const px_format *probe_line(const px_format *const *formats, const char *line) {
    const char *bare = line + strspn(line, " \t\"");
    while (*formats &&
           !((*formats)->probe_line && (*formats)->probe_line((*formats)->probes_indent ? line : bare)))
        formats++;
    return *formats;
}

static proffx_status find_delimiter(px_source *source, px_lines *lines, char *line, proffx_error *error) {
    size_t length;
    for (int tries = 0; line && tries < 8; tries++) {
        source->delimiter = px_csv_guess_delimiter(line);
        if (source->delimiter)
            break;
        PX_TRY(px_lines_next(lines, &line, &length, error));
    }
    return PROFFX_OK;
}

/* "a, b and c". Formats that one command writes are neighbours in the list. */
static void name_writers(const px_format *const *formats, px_buffer *out) {
    const char *pending = NULL;
    for (; *formats; formats++) {
        const char *writer = (*formats)->written_by;
        if (!writer || (pending && strcmp(writer, pending) == 0))
            continue;
        if (pending)
            px_buffer_printf(out, "%s%s", out->length ? ", " : "", pending);
        pending = writer;
    }
    if (pending)
        px_buffer_printf(out, "%s%s", out->length ? " and " : "", pending);
}

static proffx_status refuse_unknown(const px_format *const *formats, const px_source *source,
                                    proffx_error *error) {
    px_buffer writers = {0};
    name_writers(formats, &writers);
    proffx_status status =
        writers.failed
            ? px_no_memory(error)
            : px_fail_at(error, PROFFX_ERROR_NO_PROFILE, source->name, 1,
                         "not profiler output in a known layout, or cut short in its header. proffx "
                         "reads the output of %s; the layout of a fipp CSV is not known. A compiler's output "
                         "goes after --listing",
                         px_buffer_text(&writers));
    px_buffer_clear(&writers);
    return status;
}

/* One pass serves all the text formats, and the earliest line that any of them knows decides. */
static proffx_status find_first_line(const px_format *const *formats, px_source *source, px_lines *lines,
                                     const px_format **format, proffx_error *error) {
    bool fipp = false;
    uint64_t xml_line = 0;
    for (size_t seen = 0, length; seen < SEARCH_BYTES; seen += length + 1) {
        char *line;
        proffx_status status = px_lines_next(lines, &line, &length, error);
        if (status == PROFFX_ERROR_LIMIT)
            return px_fail_at(error, PROFFX_ERROR_NO_PROFILE, source->name, lines->number + 1,
                              "not profiler output: the line is longer than the limit of 1 MiB");
        PX_TRY(status);
        /* An archive of profiles has their lines too, after binary ones. */
        if (!line || strlen(line) != length)
            break;
        *format = probe_line(formats, line);
        if (*format) {
            source->first_line = lines->number;
            return find_delimiter(source, lines, line, error);
        }
        xml_line = !xml_line && strstr(line, "<profile ") ? lines->number : xml_line;
        fipp |= lines->number <= 8 && (px_text_contains(line, "Fujitsu Instant") || strstr(line, "FIPP"));
    }
    if (xml_line)
        return px_fail_at(error, PROFFX_ERROR_NO_PROFILE, source->name, xml_line,
                          "a profile's XML stands below other text, such as a job's log; remove all that is "
                          "not XML, or write it to a file of its own with -o");
    return fipp ? px_fail_at(error, PROFFX_ERROR_NO_PROFILE, source->name, 1,
                             "the layout of this fipp CSV is not known; write it again with fipppx -txml, "
                             "which has every rank and row, or -ttext")
                : refuse_unknown(formats, source, error);
}

static proffx_status identify_text(const px_format *const *formats, px_source *source,
                                   const px_format **format, proffx_error *error) {
    px_lines lines;
    proffx_status status = px_lines_open_whole(&lines, source, error);
    if (status == PROFFX_OK)
        status = find_first_line(formats, source, &lines, format, error);
    px_lines_close(&lines);
    return status;
}

/* A job's log can start with '<' too. If it holds no text format either, the fault in the XML says more. */
static proffx_status identify_markup(const px_format *const *formats, px_source *source,
                                     const px_format **format, proffx_error *error) {
    proffx_status status = px_identify_xml(formats, source, format, error);
    if (status != PROFFX_ERROR_NO_PROFILE)
        return status;
    proffx_error cause = {0};
    status = identify_text(formats, source, format, &cause);
    return status == PROFFX_OK || status == PROFFX_ERROR_NO_PROFILE
               ? status
               : px_fail(error, status, "%s", cause.message);
}

proffx_status px_format_identify(const px_format *const *formats, px_source *source, const px_format **format,
                                 proffx_error *error) {
    unsigned char start[PX_PROBE_BYTES];
    size_t size;
    *format = NULL;
    PX_TRY(px_source_peek(source, start, sizeof start, &size, error));
    if (size == 0)
        return px_fail_at(error, PROFFX_ERROR_NO_PROFILE, source->name, 1,
                          "the file is empty; copy it again, or write it again with fapppx");
    *format = probe_bytes(formats, start, size);
    source->packing = *format ? NULL : px_packing_of(start, size);
    if (source->packing)
        return px_fail_at(error, PROFFX_ERROR_NO_PROFILE, source->name, 0,
                          "this is %s, which proffx does not read; %s", source->packing->name,
                          source->packing->remedy);
    if (!*format)
        PX_TRY((px_starts_like_xml(start, size) ? identify_markup : identify_text)(formats, source, format,
                                                                                   error));
    return px_source_drain(source, error);
}
