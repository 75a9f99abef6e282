#include "formats/format.h"

#include "base/memory.h"
#include "base/text.h"
#include "io/csv.h"

static const px_format *const formats[] = {
    &px_format_sparc64, &px_format_a64fx, &px_format_recording, &px_format_fipp_text, &px_format_fapp_text,
};

/* How much job log may stand above a header. */
enum { SEARCH_BYTES = 1 << 20 };

static proffx_status read_start(const px_source *source, unsigned char *start, size_t size, size_t *got,
                                proffx_error *error) {
    px_stream stream;
    proffx_status status = px_stream_open(&stream, source, 0, UINT64_MAX, error);
    if (status == PROFFX_OK)
        status = px_stream_read(&stream, (char *)start, size, got, error);
    px_stream_close(&stream);
    return status;
}

static proffx_status detect_encoding(px_source *source, proffx_error *error) {
    unsigned char start[4] = {0};
    size_t got = 0;
    PX_TRY(read_start(source, start, sizeof start, &got, error));
    source->gzip = got >= 2 && start[0] == 0x1f && start[1] == 0x8b;
    if (source->gzip)
        PX_TRY(read_start(source, start, sizeof start, &got, error));
    if (got == 0)
        return px_fail_at(error, PROFFX_ERROR_NO_PROFILE, source->name, 1,
                          "the file is empty; copy it again, or write it again with fapppx");
    if ((start[0] == 0xff && start[1] == 0xfe) || (got == 4 && start[0] && !start[1] && !start[3]))
        source->encoding = PX_UTF16_LITTLE;
    else if ((start[0] == 0xfe && start[1] == 0xff) || (got == 4 && !start[0] && start[1] && !start[2]))
        source->encoding = PX_UTF16_BIG;
    return PROFFX_OK;
}

static const px_format *probe(const char *line) {
    line += strspn(line, " \t\"");
    for (size_t i = 0; i < PX_COUNT(formats); i++)
        if (formats[i]->probe(line))
            return formats[i];
    return NULL;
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

static proffx_status find_header(px_source *source, px_lines *lines, const px_format **format,
                                 proffx_error *error) {
    bool fipp = false;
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
        *format = probe(line);
        if (*format) {
            source->first_line = lines->number;
            return find_delimiter(source, lines, line, error);
        }
        fipp |= lines->number <= 8 && (px_text_contains(line, "Fujitsu Instant") || strstr(line, "FIPP"));
    }
    if (fipp)
        return px_fail_at(
            error, PROFFX_ERROR_NO_PROFILE, source->name, 1,
            "the layout of this fipp CSV is not known; proffx reads the output of fipppx -ttext");
    return px_fail_at(
        error, PROFFX_ERROR_NO_PROFILE, source->name, 1,
        "not profiler output in a known layout, or cut short in its header. proffx reads the output "
        "of fapppx -tcsv, fapppx -ttext and fipppx -ttext; the layout of a fipp CSV is not known");
}

proffx_status px_format_identify(px_source *source, const px_format **format, proffx_error *error) {
    px_lines lines;
    *format = NULL;
    PX_TRY(detect_encoding(source, error));
    proffx_status status = px_lines_open_whole(&lines, source, error);
    if (status == PROFFX_OK)
        status = find_header(source, &lines, format, error);
    px_lines_close(&lines);
    return status == PROFFX_OK ? px_source_drain(source, error) : status;
}

void px_input_clear(px_input *input) {
    for (size_t i = 0; i < input->source_count; i++)
        px_source_clear(&input->sources[i]);
    free(input->sources);
    px_header_clear(&input->header);
    px_printed_free(input->printed);
    *input = (px_input){0};
}
