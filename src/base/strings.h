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
    px_map codes; /* by number, of the few messages that have one */
} px_strings;

/* The string's number, or PX_NONE when out of memory. Bytes that are not UTF-8 are stored as "\xNN". */
uint32_t px_strings_add(px_strings *strings, const char *text, size_t length);
uint32_t px_strings_add_text(px_strings *strings, const char *text);
/* Adds a message for people: control codes are made printable. False when out of memory. */
#define px_strings_note(strings, ...) px_strings_note_as(strings, PROFFX_WARNING_OTHER, __VA_ARGS__)
/* The same, with a code for programs to go by. */
bool px_strings_note_as(px_strings *strings, proffx_warning_code code, const char *format, ...)
    PX_PRINTF(3, 4);
/* Adds the string as it is, with a code. False when out of memory. */
bool px_strings_add_coded(px_strings *strings, px_string string, proffx_warning_code code);
/* PROFFX_WARNING_OTHER if the string has no code, or is not there. */
proffx_warning_code px_strings_code(const px_strings *strings, size_t id);
/* Keeps the codes. */
bool px_strings_merge(px_strings *strings, const px_strings *more);
/* PX_NONE if absent. */
uint32_t px_strings_find(const px_strings *strings, const char *text, size_t length);
void px_strings_clear(px_strings *strings);

#endif
