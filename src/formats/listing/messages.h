/* One message of a compiler, taken apart. */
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
    uint32_t column;
    bool unfinished; /* it may go on in a line that has no place */
} px_compiler_message;

/* A jwd message, a message of GCC's -fopt-info, or LLVM's remark on a loop. The code of the last two is the
 * option that prints them, such as -fopt-info-missed or -Rpass=loop-vectorize. */
bool px_compiler_message_parse(const char *line, px_compiler_message *message);
/* For one of LLVM's. */
bool px_is_about_a_loop(const char *option, const char *text);
/* PX_NONE unless the text has one number. */
uint32_t px_only_number(const char *text);
/* How often the line has the end of a place, as in ":12:5: ". */
size_t px_count_places(const char *line);

#endif
