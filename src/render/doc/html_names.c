#include "render/doc/html_names.h"

#include "render/doc/markup.h"
#include "render/words/names.h"

void px_html_tooltip(px_out *out, const char *name) {
    px_buffer_put(&out->text, " title=\"");
    px_html_text(out, name);
    px_buffer_put(&out->text, "\"");
}

void px_html_words(px_out *out, const char *name) {
    px_buffer words = {0};
    px_say_name(&words, name);
    px_html_take(out, &words);
}

void px_html_sentence(px_out *out, const char *text, const proffx_table *table) {
    px_buffer plain = {0};
    for (size_t length; *text; text += length) {
        const char *words = px_next_words(text, table, &length);
        if (words) {
            px_html_take(out, &plain);
            px_buffer_printf(&out->text, "<span title=\"%.*s\">", (int)length, text);
            px_html_text(out, words);
            px_buffer_put(&out->text, "</span>");
        } else {
            px_buffer_add(&plain, text, length);
        }
    }
    px_html_take(out, &plain);
}
