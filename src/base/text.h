/* Text handling that no locale affects. */
#ifndef PX_TEXT_H
#define PX_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PX_NOT_UTF8 UINT32_MAX

static inline bool px_is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool px_is_blank(char c) {
    return c == ' ' || c == '\t';
}

static inline char px_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c);
}

static inline bool px_is_alphanumeric(char c) {
    return px_is_digit(c) || (px_lower(c) >= 'a' && px_lower(c) <= 'z');
}

/* The size of the first character. An invalid byte, or NUL, has size 1 and the point PX_NOT_UTF8. */
size_t px_utf8_decode(const char *text, size_t length, uint32_t *point);
bool px_utf8_is_valid(const char *text, size_t length);
/* Codes that steer a terminal or reorder text. */
bool px_is_control(uint32_t point);
/* Copies as much as fits, with control codes and invalid bytes escaped. Returns the length. */
size_t px_text_make_printable(char *out, size_t size, const char *text);
/* Terminal cells that printable text takes. */
size_t px_text_width(const char *text, size_t length);

const char *px_base_name(const char *path);
bool px_text_equal_nocase(const char *a, const char *b);
bool px_text_starts(const char *text, const char *prefix);
/* Ignoring case. */
bool px_text_contains(const char *text, const char *part);
/* Edits between two names, ignoring case. Some number above `most` if it takes more, or if a name is over 63
 * bytes. */
unsigned px_text_distance(const char *a, const char *b, unsigned most);
/* As fnmatch in UTF-8. A backslash stands for itself, since names hold "\xNN". */
bool px_text_glob(const char *pattern, const char *text);
/* Like strcmp, but runs of digits compare as numbers: node2 comes before node10. */
int px_text_compare_natural(const char *a, const char *b);

#endif
