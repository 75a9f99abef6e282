#include "io/lines.h"

#include "base/limits.h"
#include "base/lock.h"
#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <string.h>

/* Reads start small, since often only a header is wanted, and grow to what still fits a core's cache. */
enum { FIRST_STEP = 4 << 10, LARGEST_STEP = 128 << 10 };

static proffx_status open_converter(px_lines *lines, const px_source *source, proffx_error *error) {
    iconv_t converter = iconv_open("UTF-8", source->encoding == PX_UTF16_LITTLE ? "UTF-16LE" : "UTF-16BE");
    if ((intptr_t)converter == -1)
        return px_fail_errno(error, source->name, "convert it from UTF-16 (save it as UTF-8)", errno);
    lines->from_utf16 = converter;
    return PROFFX_OK;
}

proffx_status px_lines_open(px_lines *lines, const px_source *source, uint64_t begin, uint64_t end,
                            proffx_error *error) {
    *lines = (px_lines){.step = FIRST_STEP, .started = begin > 0};
    PX_TRY(px_stream_open(&lines->stream, source, begin, end, error));
    if (source->encoding != PX_UTF8)
        PX_TRY(open_converter(lines, source, error));
    char *line;
    size_t length;
    while (begin == 0 && lines->number + 1 < source->first_line) {
        PX_TRY(px_lines_next(lines, &line, &length, error));
        if (!line)
            break;
    }
    return PROFFX_OK;
}

proffx_status px_lines_open_whole(px_lines *lines, const px_source *source, proffx_error *error) {
    return px_lines_open(lines, source, 0, UINT64_MAX, error);
}

/* `in` has room before it for `half_pair`. Stops before what is no character, and then gives false. */
static bool convert(px_lines *lines, char *out, char *in, size_t *size) {
    size_t left = *size + lines->half_pair_size;
    in = memcpy(in - lines->half_pair_size, lines->half_pair, lines->half_pair_size);
    char *start = out;
    size_t room = (size_t)(in - out);
    bool valid = iconv(lines->from_utf16, &in, &left, &out, &room) != (size_t)-1 ||
                 (errno == EINVAL && !lines->finished);
    lines->half_pair_size = PX_MIN(left, sizeof lines->half_pair);
    memcpy(lines->half_pair, in, lines->half_pair_size);
    *size = (size_t)(out - start);
    return valid;
}

/* The fault follows what the buffer holds. */
static proffx_status refuse_utf16(const px_lines *lines, proffx_error *error) {
    uint64_t line = lines->number + 1;
    for (size_t i = 0; i < lines->filled; i++)
        line += lines->buffer[i] == '\n';
    return px_fail_at(error, PROFFX_ERROR_INPUT, lines->stream.source->name, line,
                      "half a character of UTF-16: the file is cut short or damaged. Copy it again");
}

/* CRLF and CR become LF. */
static size_t unify_line_ends(px_lines *lines, char *text, size_t size) {
    size_t from = lines->after_cr && size && text[0] == '\n', used = 0;
    if (size)
        lines->after_cr = text[size - 1] == '\r';
    while (from < size) {
        const char *cr = memchr(text + from, '\r', size - from);
        size_t run = cr ? (size_t)(cr - text) - from : size - from;
        if (used != from)
            memmove(text + used, text + from, run);
        used += run;
        from += run;
        if (cr) {
            from += 1 + (from + 1 < size && text[from + 1] == '\n');
            text[used++] = '\n';
        }
    }
    return used;
}

void px_progress_add(px_progress *progress, uint64_t bytes) {
    /* Queries on several threads, even of several profiles, can share one callback and its context. */
    static px_lock calling;
    if (!progress || !progress->report)
        return;
    pthread_mutex_lock(&progress->lock);
    progress->done = PX_MIN(progress->done + bytes, progress->total);
    px_lock_take(&calling);
    progress->report(progress->context, progress->done, progress->total);
    px_lock_release(&calling);
    pthread_mutex_unlock(&progress->lock);
}

static proffx_status read_more(px_lines *lines, proffx_error *error) {
    /* UTF-16 is read into the far end of the room, and grows by at most half on its way to the front. */
    bool wide = lines->from_utf16 != NULL;
    size_t step = lines->step, gap = wide ? 2 * step : 0, got;
    if (!PX_RESERVE(lines->buffer, lines->capacity, lines->filled + gap + step + 1 + PX_LINES_SLACK))
        return px_no_memory(error);
    char *text = lines->buffer + lines->filled;
    uint64_t before = lines->stream.offset;
    PX_TRY(px_stream_read(&lines->stream, text + gap, step, &got, error));
    px_progress_add(lines->progress, lines->stream.offset - before);
    lines->finished = got < step;
    lines->step = PX_MIN(step * 2, LARGEST_STEP);
    bool valid = !wide || convert(lines, text, text + gap, &got);
    if (!lines->started && got >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0)
        memmove(text, text + 3, got -= 3);
    lines->started = true;
    lines->filled += unify_line_ends(lines, text, got);
    memset(lines->buffer + lines->filled, 0, 1 + PX_LINES_SLACK);
    return valid ? PROFFX_OK : refuse_utf16(lines, error);
}

proffx_status px_lines_refill(px_lines *lines, proffx_error *error) {
    if (lines->end) {
        lines->filled -= (size_t)(lines->end - lines->buffer);
        memmove(lines->buffer, lines->end, lines->filled);
    }
    lines->at = lines->end = NULL;
    while (!lines->finished) {
        size_t old = lines->filled;
        PX_TRY(read_more(lines, error));
        char *first = memchr(lines->buffer + old, '\n', lines->filled - old);
        if ((first ? (size_t)(first - lines->buffer) : lines->filled) > PX_MAX_LINE)
            return px_fail_at(
                error, PROFFX_ERROR_LIMIT, lines->stream.source->name, lines->number + 1,
                "the line is longer than the limit of 1 MiB; this is not a profiler's own file");
        if (first) {
            lines->at = lines->buffer;
            lines->end = (char *)memrchr(first, '\n', lines->filled - (size_t)(first - lines->buffer)) + 1;
            return PROFFX_OK;
        }
    }
    if (lines->filled) {
        lines->buffer[lines->filled++] = '\n';
        lines->unterminated = true;
        lines->at = lines->buffer;
        lines->end = lines->buffer + lines->filled;
    }
    return PROFFX_OK;
}

proffx_status px_lines_next(px_lines *lines, char **line, size_t *length, proffx_error *error) {
    *line = NULL;
    *length = 0;
    if (lines->at == lines->end)
        PX_TRY(px_lines_refill(lines, error));
    if (!lines->at)
        return PROFFX_OK;
    char *stop = memchr(lines->at, '\n', (size_t)(lines->end - lines->at));
    *stop = '\0';
    *line = lines->at;
    *length = (size_t)(stop - lines->at);
    lines->at = stop + 1;
    lines->number++;
    return PROFFX_OK;
}

/* The line that `offset` lies in is taken, so that whole ones follow. */
static proffx_status open_within(px_lines *lines, const px_source *source, uint64_t offset,
                                 proffx_error *error) {
    char *line;
    size_t length;
    PX_TRY(px_lines_open(lines, source, offset, UINT64_MAX, error));
    return px_lines_next(lines, &line, &length, error);
}

static proffx_status peek(const px_source *source, uint64_t offset, const char *start, bool *fits,
                          proffx_error *error) {
    px_lines lines;
    char *line = NULL;
    size_t length;
    proffx_status status = open_within(&lines, source, offset, error);
    if (status == PROFFX_OK)
        status = px_lines_next(&lines, &line, &length, error);
    *fits = line && px_text_starts(line, start);
    px_lines_close(&lines);
    /* A line that is too long is left to the reader, which knows its number. */
    return status == PROFFX_ERROR_LIMIT ? PROFFX_OK : status;
}

proffx_status px_lines_leap(px_lines *lines, const char *start, uint64_t *offset, proffx_error *error) {
    const px_source *source = lines->stream.source;
    uint64_t low = lines->stream.offset, high = source->gzip || lines->from_utf16 ? low : source->size;
    for (bool fits; high - low > LARGEST_STEP;) {
        uint64_t middle = low + (high - low) / 2;
        PX_TRY(peek(source, middle, start, &fits, error));
        *(fits ? &low : &high) = middle;
    }
    if (low == lines->stream.offset)
        return PROFFX_OK;
    *offset = low;
    px_lines_close(lines);
    return open_within(lines, source, low, error);
}

typedef char byte_vector __attribute__((vector_size(16)));

static byte_vector line_ends_at(const char *at) {
    byte_vector bytes;
    memcpy(&bytes, at, sizeof bytes);
    return (byte_vector)(bytes == '\n');
}

static bool has_empty_line(const char *at) {
    uint64_t words[2];
    byte_vector found =
        (line_ends_at(at) & line_ends_at(at + 1)) | (line_ends_at(at + 16) & line_ends_at(at + 17));
    memcpy(words, &found, sizeof words);
    return words[0] | words[1];
}

/* memmem takes a byte at a time for so short a needle. */
const char *px_lines_past_empty(const px_lines *lines) {
    const char *at = lines->at;
    while (at < lines->end && !has_empty_line(at))
        at += 2 * sizeof(byte_vector);
    while (at + 1 < lines->end && memcmp(at, "\n\n", 2) != 0)
        at++;
    return at + 1 < lines->end ? at + 2 : NULL;
}

void px_lines_close(px_lines *lines) {
    px_stream_close(&lines->stream);
    if (lines->from_utf16)
        iconv_close(lines->from_utf16);
    free(lines->buffer);
    *lines = (px_lines){0};
}
