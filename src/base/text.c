#include "base/text.h"

#include "base/locales.h"
#include "base/memory.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

size_t px_utf8_decode(const char *text, size_t length, uint32_t *point) {
    utf8proc_int32_t found;
    utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)text, (utf8proc_ssize_t)length, &found);
    *point = found > 0 ? (uint32_t)found : PX_NOT_UTF8;
    return size > 0 ? (size_t)size : 1;
}

bool px_utf8_is_valid(const char *text, size_t length) {
    uint32_t point = 0;
    for (size_t i = 0; i < length && point != PX_NOT_UTF8;)
        i += px_utf8_decode(text + i, length - i, &point);
    return point != PX_NOT_UTF8;
}

bool px_is_control(uint32_t point) {
    return point < 0x20 || (point >= 0x7f && point < 0xa0) || (point >= 0x2028 && point <= 0x202e) ||
           (point >= 0x2066 && point <= 0x2069) || point == 0xfffe || point == 0xffff;
}

size_t px_text_make_printable(char *out, size_t size, const char *text) {
    size_t used = 0;
    for (size_t length = strlen(text), step; length && used + 7 < size; text += step, length -= step) {
        uint32_t point;
        step = px_utf8_decode(text, length, &point);
        if (point == PX_NOT_UTF8 || (px_is_control(point) && step == 1)) {
            used += (size_t)snprintf(out + used, size - used, "\\x%02x", (unsigned char)*text);
        } else if (px_is_control(point)) {
            used += (size_t)snprintf(out + used, size - used, "\\u%04x", point);
        } else {
            memcpy(out + used, text, step);
            used += step;
        }
    }
    out[used] = '\0';
    return used;
}

size_t px_text_width(const char *text, size_t length) {
    size_t width = 0;
    for (size_t i = 0; i < length;) {
        uint32_t point = (unsigned char)text[i];
        /* A table is mostly digits, and each cell is measured twice. */
        i += point < 0x80 ? 1 : px_utf8_decode(text + i, length - i, &point);
        width += point < 0x80 || point == PX_NOT_UTF8 ? 1 : (size_t)utf8proc_charwidth((int32_t)point);
    }
    return width;
}

static bool starts_nocase(const char *text, const char *prefix) {
    for (; *prefix; text++, prefix++)
        if (px_lower(*text) != px_lower(*prefix))
            return false;
    return true;
}

bool px_text_equal_nocase(const char *a, const char *b) {
    return starts_nocase(a, b) && a[strlen(b)] == '\0';
}

const char *px_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool px_text_starts(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool px_text_contains(const char *text, const char *part) {
    for (; *text; text++)
        if (starts_nocase(text, part))
            return true;
    return false;
}

enum { LONGEST_NAME = 63, FAR = 1000 };

/* `edits[j]` turns what has been read of one name into the first j letters of the other; this reads one more
 * letter. Returns the least entry, below which the distance cannot end. */
static unsigned read_letter(unsigned *edits, char letter, const char *other, size_t length) {
    unsigned diagonal = edits[0]++, least = edits[0];
    for (size_t j = 1; j <= length; j++) {
        unsigned replaced = diagonal + (px_lower(letter) != px_lower(other[j - 1]));
        diagonal = edits[j];
        edits[j] = PX_MIN(replaced, PX_MIN(edits[j], edits[j - 1]) + 1);
        least = PX_MIN(least, edits[j]);
    }
    return least;
}

unsigned px_text_distance(const char *a, const char *b, unsigned most) {
    size_t length = strlen(b), longer = PX_MAX(strlen(a), length), shorter = PX_MIN(strlen(a), length);
    unsigned edits[LONGEST_NAME + 1];
    if (longer > LONGEST_NAME || longer - shorter > most)
        return FAR;
    for (size_t j = 0; j <= length; j++)
        edits[j] = (unsigned)j;
    for (; *a; a++)
        if (read_letter(edits, *a, b, length) > most)
            return FAR;
    return edits[length];
}

bool px_text_glob(const char *pattern, const char *text) {
    locale_t callers = uselocale(px_locale_of_text());
    bool matches = fnmatch(pattern, text, FNM_NOESCAPE) == 0;
    uselocale(callers);
    return matches;
}

int px_text_compare_natural(const char *a, const char *b) {
    return strverscmp(a, b);
}
