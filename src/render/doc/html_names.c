#include "render/doc/html_names.h"

#include "base/memory.h"
#include "base/text.h"
#include "render/doc/markup.h"
#include "render/words/names.h"
#include "table/parts_compare.h"

#include <string.h>

enum { LONGEST_NAME = 40 };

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

static bool in_name(char c) {
    return px_is_digit(c) || c == '_' || (px_lower(c) >= 'a' && px_lower(c) <= 'z');
}

/* A path, a file's name or a numbered region is one word, so that no part of it is taken for a name. */
static size_t word_length(const char *text) {
    size_t length = 0;
    while (in_name(text[length]) ||
           (text[length] && strchr("/.:-=", text[length]) && in_name(text[length + 1])))
        length++;
    return length;
}

static bool is_users(const proffx_table *table, const char *name) {
    const px_text_column columns[] = {PX_REGION.region, PX_DIFF.new_region, PX_COMPARE.profile};
    for (size_t i = 0; i < PX_COUNT(columns); i++) {
        size_t column = proffx_table_find_column(table, columns[i].name);
        for (size_t entry = 0; entry < proffx_table_dictionary_size(table, column); entry++)
            if (strcmp(proffx_table_dictionary_entry(table, column, entry), name) == 0)
                return true;
    }
    return false;
}

/* A name of letters alone is a word already. */
static const char *words_of(const char *name, const proffx_table *table) {
    const char *words = strpbrk(name, "_0123456789") ? px_words_for(name) : NULL;
    return words && !is_users(table, name) ? words : NULL;
}

void px_html_sentence(px_out *out, const char *text, const proffx_table *table) {
    px_buffer plain = {0};
    for (const char *at = text; *at;) {
        size_t length = PX_MAX(word_length(at), 1);
        char name[LONGEST_NAME];
        snprintf(name, sizeof name, "%.*s", (int)PX_MIN(length, sizeof name - 1), at);
        const char *words = words_of(name, table);
        if (words) {
            px_html_take(out, &plain);
            px_buffer_printf(&out->text, "<span title=\"%s\">", name);
            px_html_text(out, words);
            px_buffer_put(&out->text, "</span>");
        } else {
            px_buffer_add(&plain, at, length);
        }
        at += length;
    }
    px_html_take(out, &plain);
}
