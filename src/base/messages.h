/* Distinct warnings, in order of arrival. Each is a code with arguments, and its wording. A zeroed set is
 * empty. */
#ifndef PX_MESSAGES_H
#define PX_MESSAGES_H

#include "base/codes.h"
#include "base/strings.h"

#include <stdarg.h>

#define PX_ARGUMENT_END "\n"

typedef struct px_message {
    px_code code;
    const char *text;
    const char *arguments; /* as they were filled in, each before a PX_ARGUMENT_END */
} px_message;

typedef struct px_messages {
    px_message *items;
    size_t count, capacity;
    px_strings texts, arguments;
} px_messages;

/* These return false when out of memory. A format can hold texts and whole numbers; control codes in them are
 * made printable. */
bool px_warn(px_messages *messages, px_code code, const char *format, ...) PX_PRINTF(3, 4);
bool px_warn_with(px_messages *messages, px_code code, const char *format, va_list arguments) PX_PRINTF(3, 0);
bool px_messages_add(px_messages *messages, px_message message);
bool px_messages_merge(px_messages *messages, const px_messages *more);
void px_messages_clear(px_messages *messages);

const char *px_code_name(px_code code);
/* NULL if no code has that name. */
const char *px_code_meaning(const char *name);

#endif
