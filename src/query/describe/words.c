#include "query/describe/words.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/words.h"
#include "catalog/glossary.h"
#include "catalog/playbook.h"
#include "table/rows.h"

#include <string.h>

enum { MOST_SIGNS = 3, MOST_TECHNIQUES = 16 };

#define COLUMN(name) ((px_text_column){name})

typedef struct search {
    const char *word;
    px_playbook book;
    px_glossary glossary;
    proffx_table *table;
} search;

/* People ask for a name as they saw it, which may have been in words. */
static bool is_meant(const search *state, const char *name, const char *words) {
    return px_text_equal_nocase(state->word, name) || (words && px_text_equal_nocase(state->word, words));
}

static void add_meaning(const search *state, const char *name, const char *kind, const char *meaning) {
    px_add_row(state->table);
    px_set_text(state->table, COLUMN("name"), name);
    px_set_text(state->table, COLUMN("kind"), kind);
    px_set_text(state->table, COLUMN("description"), meaning);
}

static void say_signs(const px_rule *signs, px_buffer *text) {
    px_buffer_put(text, text->length ? " Or: " : "");
    for (size_t i = 0; i < signs->phrase_count; i++)
        px_buffer_printf(text, "%s%s", signs->phrases[i].words, signs->phrases[i].figure ? "N" : "");
}

static void name_techniques(const px_trials *trials, px_strings *names, proffx_table *table) {
    for (size_t i = 0; i < trials->count && names->count < MOST_TECHNIQUES; i++)
        table->failed |= px_strings_add_text(names, trials->items[i].technique->name) == PX_NONE;
}

/* Of its rules, or of the `only` one. */
static void describe_cause(const search *state, const px_cause *cause, const px_advice_rule *only) {
    px_buffer signs = {0}, techniques = {0};
    px_strings names = {0};
    size_t count = 0;
    for (const px_advice_rule *rule = state->book.rules; rule < state->book.rules + state->book.rule_count;
         rule++) {
        if (rule->cause != cause || (only && rule != only) || count++ >= MOST_SIGNS)
            continue;
        say_signs(&rule->signs, &signs);
        name_techniques(&rule->trials, &names, state->table);
    }
    name_techniques(&cause->trials, &names, state->table);
    for (size_t i = 0; i < names.count; i++)
        px_buffer_printf(&techniques, "%s%s", i ? ", " : "", names.items[i].text);
    px_set_buffer(state->table, COLUMN("signs"), &signs);
    px_set_buffer(state->table, COLUMN("techniques"), &techniques);
    px_strings_clear(&names);
}

static void find_causes(const search *state) {
    for (const px_cause *cause = state->book.causes; cause < state->book.causes + state->book.cause_count;
         cause++) {
        if (is_meant(state, cause->name, cause->words)) {
            add_meaning(state, cause->name, "cause", cause->meaning);
            describe_cause(state, cause, NULL);
        }
    }
}

static void find_rule(const search *state) {
    for (const px_advice_rule *rule = state->book.rules; rule < state->book.rules + state->book.rule_count;
         rule++) {
        if (is_meant(state, rule->signs.name, NULL) && !px_find_cause(&state->book, rule->signs.name)) {
            add_meaning(state, rule->signs.name, "rule", rule->cause->meaning);
            describe_cause(state, rule->cause, rule);
            return;
        }
    }
}

static void find_technique(const search *state) {
    const px_technique *technique = px_find_technique(&state->book, state->word);
    px_buffer options = {0};
    if (!technique)
        return;
    px_spelling spelling = px_spelling_for(technique, state->glossary.family, PX_FUJITSU);
    add_meaning(state, technique->name, "technique", technique->text);
    for (size_t i = 0; i < PX_DIALECT_COUNT; i++) {
        const char *option =
            px_spelling_for(technique, state->glossary.family, px_dialects[i].compiler).in[i];
        if (option && *option)
            px_buffer_printf(&options, "%s%s: %s.", options.length ? " " : "", px_dialects[i].title, option);
    }
    px_set_buffer(state->table, COLUMN("options"), &options);
    px_set_text(state->table, COLUMN("caveat"), spelling.caveat ? spelling.caveat : technique->caveat);
    px_set_text(state->table, COLUMN("risk"), px_risk_names[technique->risk]);
}

static void add_message(const search *state, const char *name, const char *kind, const px_meaning *meaning) {
    px_buffer techniques = {0};
    add_meaning(state, name, kind, meaning->text);
    for (size_t i = 0; meaning->techniques[i]; i++)
        px_buffer_printf(&techniques, "%s%s", i ? ", " : "", meaning->techniques[i]);
    px_set_buffer(state->table, COLUMN("techniques"), &techniques);
}

/* As in "jwd6228s-i", or without its start or its end. */
static void find_message(const search *state) {
    const char *number = state->word + (px_text_starts(state->word, "jwd") ? strlen("jwd") : 0);
    char code[16];
    snprintf(code, sizeof code, "jwd%.*s", (int)PX_MIN(strcspn(number, "-"), 8), number);
    const px_meaning *meaning = px_glossary_find(&state->glossary, code, "");
    if (meaning && meaning->text)
        add_message(state, code, "compiler message", meaning);
}

/* A refusal says more than a success of the same name. */
static void find_obstacle(const search *state) {
    const px_meaning *found = NULL, *end = state->glossary.meanings + state->glossary.count;
    for (const px_meaning *each = state->glossary.meanings; each < end; each++)
        if (each->cause && each->text && is_meant(state, each->cause, NULL) &&
            (!found || (each->outcome == PX_NOT_APPLIED &&
                        (found->outcome != PX_NOT_APPLIED || each->topic == PX_TOPIC_SIMD) &&
                        (found->outcome != PX_NOT_APPLIED || found->topic != PX_TOPIC_SIMD))))
            found = each;
    if (found)
        add_message(state, found->cause, "compiler's reason", found);
}

static void find_words(const search *state, bool findings_only) {
    for (const px_word *word = px_words; word->name; word++)
        if (word->meaning && is_meant(state, word->name, word->words) &&
            (!findings_only || strcmp(word->kind, "finding") == 0))
            add_meaning(state, word->name, word->kind, word->meaning);
}

static void find_all(const search *state, bool advice_only) {
    find_causes(state);
    find_words(state, advice_only);
    if (advice_only)
        return;
    find_technique(state);
    if (px_code_meaning(state->word))
        add_meaning(state, state->word, "warning", px_code_meaning(state->word));
    find_message(state);
    find_obstacle(state);
    find_rule(state);
}

proffx_status px_explain_word(const char *word, const proffx_query *query, bool advice_only,
                              proffx_table *table, proffx_error *error) {
    search state = {.word = word, .table = table};
    proffx_status status = px_playbook_load(&state.book, &query->rule_files, query->encoding, error);
    if (status == PROFFX_OK)
        status = px_glossary_load(&state.glossary, error);
    if (status == PROFFX_OK && px_table_is_sound(table))
        find_all(&state, advice_only);
    px_glossary_clear(&state.glossary);
    px_playbook_clear(&state.book);
    return status;
}
