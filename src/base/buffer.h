/* Growing text. A zeroed buffer is empty. Running out of memory sets `failed`, and later additions do
 * nothing, so one test at the end is enough. */
#ifndef PX_BUFFER_H
#define PX_BUFFER_H

#include "base/error.h"

#include <stdarg.h>
#include <stdbool.h>

typedef struct px_buffer {
    char *bytes;
    size_t length, capacity;
    bool failed;
} px_buffer;

/* Room for `size` more bytes and a NUL, or NULL. The caller adds what it wrote to `length`. */
char *px_buffer_room(px_buffer *buffer, size_t size);
void px_buffer_add(px_buffer *buffer, const char *bytes, size_t length);
void px_buffer_put(px_buffer *buffer, const char *text);
void px_buffer_repeat(px_buffer *buffer, const char *text, size_t times);
/* Not for reals, which printf would write in the user's locale: pass them through px_fixed or px_rounded. */
void px_buffer_printf(px_buffer *buffer, const char *format, ...) PX_PRINTF(2, 3);
void px_buffer_vprintf(px_buffer *buffer, const char *format, va_list arguments) PX_PRINTF(2, 0);
/* Adds ", " unless the buffer is empty. */
void px_buffer_comma(px_buffer *buffer);
/* Sorted, distinct ids as "0-3, 7". After `most` ranges the rest is counted. */
void px_buffer_ids(px_buffer *buffer, const uint32_t *ids, size_t count, size_t most);
/* With control codes and invalid bytes as "\xNN" or "\uNNNN". */
void px_buffer_printable(px_buffer *buffer, const char *text);
/* Printable, and in single quotes unless a shell takes it as it is. */
void px_buffer_shell_word(px_buffer *buffer, const char *text);
/* The text so far, never NULL. */
const char *px_buffer_text(px_buffer *buffer);
void px_buffer_clear(px_buffer *buffer);

#endif
