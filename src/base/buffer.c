#include "base/buffer.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

char *px_buffer_room(px_buffer *buffer, size_t size) {
    if (buffer->failed || !PX_RESERVE(buffer->bytes, buffer->capacity, buffer->length + size + 1)) {
        buffer->failed = true;
        return NULL;
    }
    return buffer->bytes + buffer->length;
}

void px_buffer_add(px_buffer *buffer, const char *bytes, size_t length) {
    char *room = px_buffer_room(buffer, length);
    if (!room)
        return;
    if (length)
        memcpy(room, bytes, length);
    room[length] = '\0';
    buffer->length += length;
}

void px_buffer_put(px_buffer *buffer, const char *text) {
    px_buffer_add(buffer, text, strlen(text));
}

void px_buffer_repeat(px_buffer *buffer, const char *text, size_t times) {
    while (times--)
        px_buffer_put(buffer, text);
}

void px_buffer_vprintf(px_buffer *buffer, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, arguments);
    char *room = length < 0 ? NULL : px_buffer_room(buffer, (size_t)length);
    if (room)
        buffer->length += (size_t)vsnprintf(room, (size_t)length + 1, format, again);
    else
        buffer->failed = true;
    va_end(again);
}

void px_buffer_printf(px_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    px_buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

void px_buffer_comma(px_buffer *buffer) {
    if (buffer->length)
        px_buffer_put(buffer, ", ");
}

void px_buffer_ids(px_buffer *buffer, const uint32_t *ids, size_t count, size_t most) {
    for (size_t i = 0, ranges = 0; i < count; i++, ranges++) {
        if (ranges == most) {
            px_buffer_printf(buffer, " and %zu more up to %u", count - i, ids[count - 1]);
            return;
        }
        size_t first = i;
        while (i + 1 < count && ids[i + 1] == ids[i] + 1)
            i++;
        px_buffer_printf(buffer, "%s%u", first ? ", " : "", ids[first]);
        if (i > first)
            px_buffer_printf(buffer, "%s%u", i > first + 1 ? "-" : ", ", ids[i]);
    }
}

void px_buffer_printable(px_buffer *buffer, const char *text) {
    size_t size = 4 * strlen(text) + 8;
    char *room = px_buffer_room(buffer, size);
    if (room)
        buffer->length += px_text_make_printable(room, size, text);
}

void px_buffer_shell_word(px_buffer *buffer, const char *text) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=./:,@%";
    const char *quote = *text && !text[strspn(text, plain)] ? "" : "'";
    px_buffer printable = {0};
    px_buffer_printable(&printable, text);
    px_buffer_put(buffer, quote);
    for (const char *at = px_buffer_text(&printable); *at; at++)
        *at == '\'' ? px_buffer_put(buffer, "'\\''") : px_buffer_add(buffer, at, 1);
    px_buffer_put(buffer, quote);
    buffer->failed |= printable.failed;
    px_buffer_clear(&printable);
}

const char *px_buffer_text(px_buffer *buffer) {
    if (!buffer->bytes)
        return "";
    buffer->bytes[buffer->length] = '\0';
    return buffer->bytes;
}

void px_buffer_clear(px_buffer *buffer) {
    free(buffer->bytes);
    *buffer = (px_buffer){0};
}
