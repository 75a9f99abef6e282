#include "base/decode.h"

#include "base/memory.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

static proffx_status open_converter(const char *encoding, iconv_t *converter, proffx_error *error) {
    /* iconv takes an empty name for the locale's encoding. */
    *converter = iconv_open("UTF-8", *encoding ? encoding : "none");
    if ((intptr_t)*converter != -1)
        return PROFFX_OK;
    return errno == ENOMEM
               ? px_no_memory(error)
               : px_fail(error, PROFFX_ERROR_ARGUMENT,
                         "the encoding '%.100s' is unknown here; 'iconv -l' lists the names, such as "
                         "CP932, EUC-JP and CP1252",
                         encoding);
}

proffx_status px_keep_encoding(char **kept, const char *name, proffx_error *error) {
    iconv_t converter;
    if (name) {
        PX_TRY(open_converter(name, &converter, error));
        iconv_close(converter);
    }
    free(*kept);
    *kept = name ? strdup(name) : NULL;
    return *kept || !name ? PROFFX_OK : px_no_memory(error);
}

const char *px_marked_encoding(const void *bytes, size_t size) {
    static const struct {
        const char *mark, *encoding;
        size_t size;
    } marks[] = {{"\xef\xbb\xbf", "UTF-8", 3},
                 {"\xff\xfe\0\0", "UTF-32LE", 4},
                 {"\0\0\xfe\xff", "UTF-32BE", 4},
                 {"\xff\xfe", "UTF-16LE", 2},
                 {"\xfe\xff", "UTF-16BE", 2}};
    for (size_t i = 0; i < PX_COUNT(marks); i++)
        if (size >= marks[i].size && memcmp(bytes, marks[i].mark, marks[i].size) == 0)
            return marks[i].encoding;
    return NULL;
}

/* Stops at the first fault. No text has a NUL, but UTF-16 that is taken for UTF-8 has many. The second call
 * gives a last letter that was held back for its accents. */
static bool convert(iconv_t converter, const px_buffer *stored, px_buffer *text) {
    enum { MOST_GROWTH = 12 }; /* a byte of TSCII can be four characters */
    size_t left = stored->length, room = MOST_GROWTH * left;
    char *in = stored->bytes, *out = px_buffer_room(text, room);
    if (!out)
        return false;
    bool valid = iconv(converter, &in, &left, &out, &room) != (size_t)-1 &&
                 iconv(converter, NULL, NULL, &out, &room) != (size_t)-1;
    text->length = strnlen(text->bytes, (size_t)(out - text->bytes));
    return valid && text->bytes + text->length == out;
}

static uint64_t last_line(const char *text) {
    uint64_t line = 1;
    for (; *text; text++)
        line += *text == '\n' || (*text == '\r' && text[1] != '\n');
    return line;
}

static proffx_status refuse(px_buffer *valid, const char *encoding, const char *file, proffx_error *error) {
    return valid->failed
               ? px_no_memory(error)
               : px_fail_at(error, PROFFX_ERROR_INPUT, file, last_line(px_buffer_text(valid)),
                            "this is not %.100s text; save the file as UTF-8, or name its encoding with "
                            "--encoding, such as CP932 (Japanese Excel), EUC-JP, CP1252 or UTF-16LE",
                            encoding);
}

proffx_status px_decode(px_buffer *text, const char *encoding, const char *file, proffx_error *error) {
    const char *marked = px_marked_encoding(text->bytes, text->length);
    px_buffer stored = *text;
    iconv_t converter;
    encoding = marked ? marked : encoding ? encoding : "UTF-8";
    PX_TRY(open_converter(encoding, &converter, error));
    *text = (px_buffer){0};
    bool valid = convert(converter, &stored, text);
    iconv_close(converter);
    px_buffer_clear(&stored);
    if (valid && marked)
        memmove(text->bytes, text->bytes + 3, text->length -= 3);
    return valid ? PROFFX_OK : refuse(text, encoding, file, error);
}
