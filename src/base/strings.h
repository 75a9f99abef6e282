/* Distinct strings, numbered in order of arrival. A zeroed set is empty. The strings never move. */
#ifndef PX_STRINGS_H
#define PX_STRINGS_H

#include "base/error.h"
#include "base/map.h"

typedef struct px_string {
    char *text; /* ends with NUL */
    size_t length;
} px_string;

typedef struct px_strings {
    px_string *items;
    size_t count, capacity;
    px_map index;
} px_strings;

/* Of any bytes. It differs between machines, so it is never stored. */
uint64_t px_hash(const char *text, size_t length);

/* The string's number, or PX_NONE when out of memory. Bytes that are not UTF-8 are stored as "\xNN". */
uint32_t px_strings_add(px_strings *strings, const char *text, size_t length);
/* The same, but faster for the string that came after `*last`, which it then sets. Lists that repeat an
 * earlier one in order are so read without a search, which in a large set misses the cache at each step. */
uint32_t px_strings_add_next(px_strings *strings, uint32_t *last, const char *text, size_t length);
uint32_t px_strings_add_text(px_strings *strings, const char *text);
/* Adds formatted text, whose control codes are made printable. False when out of memory. */
bool px_strings_note(px_strings *strings, const char *format, ...) PX_PRINTF(2, 3);
bool px_strings_merge(px_strings *strings, const px_strings *more);
/* PX_NONE if absent. */
uint32_t px_strings_find(const px_strings *strings, const char *text, size_t length);
void px_strings_clear(px_strings *strings);

#endif
