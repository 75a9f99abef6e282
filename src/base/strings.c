#include "base/strings.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

#include <stdarg.h>
#include <string.h>

/* The two halves of a product, each of which depends on all bits of both factors, as in wyhash. */
static uint64_t fold(uint64_t a, uint64_t b) {
    px_u128 product = (px_u128)(a ^ 0xa0761d6478bd642fu) * (b ^ 0xe7037ed1a0b428dbu);
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

static uint64_t word_at(const char *text) {
    uint64_t word;
    memcpy(&word, text, sizeof word);
    return word;
}

static uint64_t absorb(uint64_t state, const char *text) {
    return fold(word_at(text), word_at(text + 8) ^ state);
}

uint64_t px_hash(const char *text, size_t length) {
    const char *end = text + length;
    uint64_t first = px_mix(length), second = ~first, rest = 0;
    for (; end - text > 32; text += 32) {
        first = absorb(first, text);
        second = absorb(second, text + 16);
    }
    if (length >= 16)
        return fold(absorb(first, end - PX_MIN(length, 32)), absorb(second, end - 16));
    if (length >= 8)
        return px_mix(fold(word_at(text), word_at(end - 8) ^ first));
    for (; text < end; text++)
        rest = rest << 8 | (unsigned char)*text;
    return px_mix(first ^ rest);
}

/* Strings with equal hashes take consecutive keys. Leaves `key` at the first free one. */
static uint32_t search(const px_strings *strings, const char *text, size_t length, uint64_t *key) {
    for (*key = px_hash(text, length);; ++*key) {
        uint32_t id = px_map_get(&strings->index, *key);
        if (id == PX_NONE ||
            (strings->items[id].length == length && memcmp(strings->items[id].text, text, length) == 0))
            return id;
    }
}

uint32_t px_strings_find(const px_strings *strings, const char *text, size_t length) {
    uint64_t key;
    return search(strings, text, length, &key);
}

static uint32_t add_escaped(px_strings *strings, const char *text, size_t length) {
    px_buffer valid = {0};
    while (length) {
        uint32_t point;
        size_t size = px_utf8_decode(text, length, &point);
        if (point == PX_NOT_UTF8)
            px_buffer_printf(&valid, "\\x%02x", (unsigned char)*text);
        else
            px_buffer_add(&valid, text, size);
        text += size;
        length -= size;
    }
    uint32_t id = valid.failed ? PX_NONE : px_strings_add(strings, px_buffer_text(&valid), valid.length);
    px_buffer_clear(&valid);
    return id;
}

uint32_t px_strings_add(px_strings *strings, const char *text, size_t length) {
    uint64_t key;
    uint32_t id = search(strings, text, length, &key);
    if (id != PX_NONE)
        return id;
    if (!px_utf8_is_valid(text, length))
        return add_escaped(strings, text, length);
    if (strings->count >= PX_NONE || !PX_RESERVE(strings->items, strings->capacity, strings->count + 1))
        return PX_NONE;
    char *copy = strndup(text, length);
    if (!copy || !px_map_put(&strings->index, key, (uint32_t)strings->count)) {
        free(copy);
        return PX_NONE;
    }
    strings->items[strings->count] = (px_string){copy, length};
    return (uint32_t)strings->count++;
}

uint32_t px_strings_add_next(px_strings *strings, uint32_t *last, const char *text, size_t length) {
    uint32_t next = *last + 1;
    bool follows = next < strings->count && strings->items[next].length == length &&
                   memcmp(strings->items[next].text, text, length) == 0;
    return *last = follows ? next : px_strings_add(strings, text, length);
}

uint32_t px_strings_add_text(px_strings *strings, const char *text) {
    return px_strings_add(strings, text, strlen(text));
}

bool px_strings_note(px_strings *strings, const char *format, ...) {
    char raw[1024], printable[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);
    size_t length = px_text_make_printable(printable, sizeof printable, raw);
    return px_strings_add(strings, printable, length) != PX_NONE;
}

bool px_strings_merge(px_strings *strings, const px_strings *more) {
    for (size_t i = 0; i < more->count; i++)
        if (px_strings_add(strings, more->items[i].text, more->items[i].length) == PX_NONE)
            return false;
    return true;
}

void px_strings_clear(px_strings *strings) {
    for (size_t i = 0; i < strings->count; i++)
        free(strings->items[i].text);
    free(strings->items);
    px_map_clear(&strings->index);
    *strings = (px_strings){0};
}
