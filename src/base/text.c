#include "base/text.h"

#include "base/memory.h"

#include <stdio.h>
#include <string.h>

size_t px_utf8_decode(const char *text, size_t length, uint32_t *point) {
    static const uint32_t least[] = {0, 1, 0x80, 0x800, 0x10000};
    unsigned char lead = (unsigned char)text[0];
    size_t size = lead < 0x80 ? 1 : lead < 0xc0 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : lead < 0xf8 ? 4 : 0;
    *point = PX_NOT_UTF8;
    if (size == 0 || size > length)
        return 1;
    uint32_t value = size == 1 ? lead : lead & (0xffu >> (size + 1));
    for (size_t i = 1; i < size; i++) {
        if (((unsigned char)text[i] & 0xc0) != 0x80)
            return 1;
        value = value << 6 | ((unsigned char)text[i] & 0x3f);
    }
    if (value < least[size] || value > 0x10ffff || (value >= 0xd800 && value <= 0xdfff))
        return 1;
    *point = value;
    return size;
}

size_t px_utf8_encode(char *out, uint32_t point) {
    static const unsigned char lead[] = {0, 0, 0xc0, 0xe0, 0xf0};
    size_t size = point < 0x80 ? 1 : point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
    for (size_t i = size - 1; i > 0; i--, point >>= 6)
        out[i] = (char)(0x80 | (point & 0x3f));
    out[0] = (char)(lead[size] | point);
    return size;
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

/* wcwidth needs a UTF-8 locale, which a library may not set. */
static size_t cells(uint32_t point) {
    static const uint32_t ranges[][3] = {{0x300, 0x36f, 0},   {0x1100, 0x115f, 2},   {0x200b, 0x200f, 0},
                                         {0x3099, 0x309a, 0}, {0x2e80, 0xa4cf, 2},   {0xac00, 0xd7a3, 2},
                                         {0xf900, 0xfaff, 2}, {0xfe00, 0xfe0f, 0},   {0xff00, 0xff60, 2},
                                         {0xffe0, 0xffe6, 2}, {0x1f300, 0x1faff, 2}, {0x20000, 0x3fffd, 2}};
    for (size_t i = 0; point >= 0x300 && i < PX_COUNT(ranges); i++)
        if (point >= ranges[i][0] && point <= ranges[i][1])
            return ranges[i][2];
    return 1;
}

size_t px_text_width(const char *text, size_t length) {
    size_t width = 0;
    for (size_t i = 0; i < length;) {
        uint32_t point;
        i += px_utf8_decode(text + i, length - i, &point);
        width += cells(point);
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

bool px_text_starts(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool px_text_contains(const char *text, const char *part) {
    for (; *text; text++)
        if (starts_nocase(text, part))
            return true;
    return false;
}

/* Myers' bit-vector algorithm: a column of the usual table is held as the places where it rises and falls. A
 * report looks for many names that a CPU lacks, and each is held against the whole catalog. */
unsigned px_text_distance(const char *a, const char *b) {
    uint64_t places[256] = {0}, rises = UINT64_MAX, falls = 0;
    unsigned length = (unsigned)strnlen(b, 64), steps = (unsigned)strnlen(a, 64);
    if (length == 64 || steps == 64)
        return 1000;
    for (unsigned j = 0; j < length; j++)
        places[(unsigned char)px_lower(b[j])] |= (uint64_t)1 << j;
    for (; *a; a++) {
        uint64_t match = places[(unsigned char)px_lower(*a)] | falls;
        uint64_t level = (((match & rises) + rises) ^ rises) | match;
        uint64_t more = (falls | ~(level | rises)) << 1 | 1, less = (rises & level) << 1;
        rises = less | ~(level | more);
        falls = more & level;
    }
    uint64_t column = ((uint64_t)1 << length) - 1;
    return steps + (unsigned)(__builtin_popcountll(rises & column) - __builtin_popcountll(falls & column));
}

static uint32_t take(const char **text) {
    uint32_t point;
    *text += px_utf8_decode(*text, strnlen(*text, 4), &point);
    return point;
}

/* Matches one character and steps past the pattern's element. */
static bool match_one(const char **pattern, uint32_t point) {
    const char *at = *pattern + 1;
    bool negated = **pattern == '[' && (*at == '!' || *at == '^'), found = false;
    at += negated;
    const char *close = **pattern == '[' && *at ? strchr(at + 1, ']') : NULL;
    if (!close) {
        uint32_t wanted = take(pattern);
        return wanted == '?' || wanted == point;
    }
    while (at < close) {
        uint32_t low = take(&at), high = low;
        if (*at == '-' && at + 1 < close) {
            at++;
            high = take(&at);
        }
        found |= point >= low && point <= high;
    }
    *pattern = close + 1;
    return found != negated;
}

/* fnmatch would make `?` a byte or a character depending on the locale. */
bool px_text_glob(const char *pattern, const char *text) {
    const char *after_star = NULL, *retry = NULL;
    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = text;
        } else if (!*pattern || !match_one(&pattern, take(&text))) {
            if (!after_star)
                return false;
            take(&retry);
            pattern = after_star;
            text = retry;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

int px_text_compare_natural(const char *a, const char *b) {
    while (*a && *b) {
        size_t digits_a = strspn(a, "0123456789"), digits_b = strspn(b, "0123456789");
        if (digits_a && digits_b && digits_a != digits_b)
            return PX_ORDER(digits_a, digits_b);
        size_t step = digits_a && digits_b ? digits_a : 1;
        int order = memcmp(a, b, step);
        if (order)
            return order;
        a += step;
        b += step;
    }
    return PX_ORDER((unsigned char)*a, (unsigned char)*b);
}
