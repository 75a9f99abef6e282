/* Small steps through a line of a listing or of source text. */
#ifndef PX_LISTING_WORDS_H
#define PX_LISTING_WORDS_H

#include "base/map.h"
#include "base/text.h"

#include <string.h>

static inline const char *px_past_blanks(const char *text) {
    while (px_is_blank(*text) || *text == '\f')
        text++;
    return text;
}

static inline size_t px_trimmed_length(const char *text) {
    size_t length = strlen(text);
    while (length && px_is_blank(text[length - 1]))
        length--;
    return length;
}

/* What follows the prefix, or NULL. `text` may be NULL. */
static inline const char *px_past(const char *text, const char *prefix) {
    size_t length = strlen(prefix);
    return text && strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

static inline bool px_is_word_byte(char c) {
    return px_is_alphanumeric(c) || c == '_' || c == '$';
}

static inline size_t px_word_length(const char *text) {
    size_t length = 0;
    while (px_is_word_byte(text[length]))
        length++;
    return length;
}

/* Moves past blanks and digits. PX_NONE if there is no digit, or over nine. */
static inline uint32_t px_take_number(const char **text) {
    const char *start = *text = px_past_blanks(*text);
    uint32_t number = 0;
    for (; px_is_digit(**text); ++*text)
        number = *text - start < 9 ? number * 10 + (uint32_t)(**text - '0') : PX_NONE;
    return *text > start ? number : PX_NONE;
}

#endif
