/* One message of the compiler, taken apart. */
#ifndef PX_LISTING_MESSAGES_H
#define PX_LISTING_MESSAGES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* It points into the line. */
typedef struct px_compiler_message {
    const char *code, *file, *text;
    size_t code_length, file_length, text_length;
    uint32_t line, number;
    uint32_t piece, pieces; /* as in px_remark */
} px_compiler_message;

/* A jwd message, or clang mode's remark on a loop, whose code is its option, such as -Rpass=loop-vectorize.
 */
bool px_compiler_message_parse(const char *line, px_compiler_message *message);

#endif
