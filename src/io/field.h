/* A stretch of a line, for the readers of both CSV and text. */
#ifndef PX_FIELD_H
#define PX_FIELD_H

#include "base/text.h"

#include <string.h>

typedef struct px_field {
    const char *text;
    size_t length;
} px_field;

static inline px_field px_field_trimmed(const char *start, const char *end) {
    while (start < end && px_is_blank(*start))
        start++;
    while (end > start && px_is_blank(end[-1]))
        end--;
    return (px_field){start, (size_t)(end - start)};
}

static inline bool px_field_is(px_field field, const char *text) {
    return field.length == strlen(text) && memcmp(field.text, text, strlen(text)) == 0;
}

#endif
