#include "base/messages.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"

#include <string.h>

#define ENTRY(name, meaning) {#name, meaning},
static const struct { const char *name, *meaning; } codes[] = {PX_EACH_CODE(ENTRY)};

const char *px_code_name(px_code code) {
    return codes[code < PX_CODE_COUNT ? code : PX_W_other].name;
}

const char *px_code_meaning(const char *name) {
    for (size_t i = 0; i < PX_CODE_COUNT; i++)
        if (strcmp(codes[i].name, name) == 0)
            return codes[i].meaning;
    return NULL;
}

bool px_messages_add(px_messages *messages, px_message message) {
    uint32_t id = PX_RESERVE(messages->items, messages->capacity, messages->count + 1)
                      ? px_strings_add_text(&messages->arguments, message.arguments)
                      : PX_NONE;
    uint32_t text = id == PX_NONE ? PX_NONE : px_strings_add_text(&messages->texts, message.text);
    if (text == messages->count)
        messages->items[messages->count++] =
            (px_message){message.code, messages->texts.items[text].text, messages->arguments.items[id].text};
    return text != PX_NONE;
}

static void list_arguments(const char *format, va_list arguments, px_buffer *list) {
    for (const char *at = format; (at = strchr(at, '%')) != NULL; at++) {
        at += 1 + strspn(at + 1, ".0123456789");
        if (*at == 's')
            px_buffer_printf(list, "%.1000s" PX_ARGUMENT_END, va_arg(arguments, const char *));
        else if (*at != '%')
            px_buffer_printf(list, "%llu" PX_ARGUMENT_END,
                             *at == 'l'   ? va_arg(arguments, unsigned long long)
                             : *at == 'z' ? va_arg(arguments, size_t)
                                          : va_arg(arguments, unsigned));
    }
}

bool px_warn_with(px_messages *messages, px_code code, const char *format, va_list arguments) {
    char raw[1024], printable[1024];
    px_buffer list = {0};
    va_list again;
    va_copy(again, arguments);
    list_arguments(format, again, &list);
    va_end(again);
    vsnprintf(raw, sizeof raw, format, arguments);
    px_text_make_printable(printable, sizeof printable, raw);
    bool sound =
        !list.failed && px_messages_add(messages, (px_message){code, printable, px_buffer_text(&list)});
    px_buffer_clear(&list);
    return sound;
}

bool px_warn(px_messages *messages, px_code code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bool sound = px_warn_with(messages, code, format, arguments);
    va_end(arguments);
    return sound;
}

bool px_messages_merge(px_messages *messages, const px_messages *more) {
    for (size_t i = 0; i < more->count; i++)
        if (!px_messages_add(messages, more->items[i]))
            return false;
    return true;
}

void px_messages_clear(px_messages *messages) {
    free(messages->items);
    px_strings_clear(&messages->texts);
    px_strings_clear(&messages->arguments);
    *messages = (px_messages){0};
}
