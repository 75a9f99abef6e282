#include "render/words/names.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/words.h"
#include "table/parts_compare.h"

#include <string.h>

enum { LONGEST_NAME = 40 };

static const char *find_words(const char *name, const char *kind) {
    for (const px_word *word = px_words; word->name; word++)
        if (word->words && strcmp(name, word->name) == 0 && (!kind || strcmp(kind, word->kind) == 0))
            return word->words;
    return NULL;
}

const char *px_words_for(const char *name) {
    return find_words(name, NULL);
}

const char *px_words_of_cause(const char *name) {
    const char *words = find_words(name, "cause");
    return words ? words : name;
}

void px_say_words(px_buffer *text, const char *name) {
    const char *known = px_words_for(name);
    for (const char *at = known ? known : name; *at; at++)
        px_buffer_add(text, *at == '_' ? " " : at, 1);
}

void px_capitalise(px_buffer *text, size_t at) {
    if (at < text->length && text->bytes[at] >= 'a' && text->bytes[at] <= 'z')
        text->bytes[at] += 'A' - 'a';
}

void px_say_name(px_buffer *text, const char *name) {
    size_t start = text->length;
    px_say_words(text, name);
    px_capitalise(text, start);
}

static bool in_name(char c) {
    return px_is_alphanumeric(c) || c == '_';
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
const char *px_next_words(const char *text, const proffx_table *table, size_t *length) {
    char name[LONGEST_NAME];
    *length = PX_MAX(word_length(text), 1);
    snprintf(name, sizeof name, "%.*s", (int)PX_MIN(*length, sizeof name - 1), text);
    const char *words = strpbrk(name, "_0123456789") ? px_words_for(name) : NULL;
    return words && !is_users(table, name) ? words : NULL;
}

void px_say_in_words(px_buffer *text, const char *sentence, const proffx_table *table) {
    for (size_t length; *sentence; sentence += length) {
        const char *words = px_next_words(sentence, table, &length);
        px_buffer_add(text, words ? words : sentence, words ? strlen(words) : length);
    }
}
