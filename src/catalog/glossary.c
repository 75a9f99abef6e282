#include "catalog/glossary.h"

#include "base/memory.h"
#include "base/text.h"
#include "catalog/document.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

/* The member's place among the words, from 1; 0 if it is none of them. They end with NULL. */
static unsigned choose(const cJSON *entry, const char *key, const char *const *words) {
    for (unsigned i = 0; words[i]; i++)
        if (strcmp(px_json_text(entry, key, ""), words[i]) == 0)
            return i + 1;
    return 0;
}

#define CHOOSE(entry, key, ...) choose(entry, key, (const char *const[]){__VA_ARGS__, NULL})

static void keep_list(px_keeper *keeper, const cJSON *entry, const char *member, const char **list) {
    size_t count = 0;
    PX_JSON_EACH (name, entry, member)
        if (count < PX_MOST_ANSWERS)
            list[count++] = px_keep(keeper, name->valuestring);
}

static px_meaning read_meaning(px_keeper *keeper, const cJSON *entry) {
    px_meaning meaning = {
        .cause = CHOOSE(entry, "cause", "none") ? NULL : px_keep_member(keeper, entry, "cause", NULL),
        .text = px_keep_member(keeper, entry, "text", NULL),
        .registers = px_keep_member(keeper, entry, "registers", NULL),
        .fuses = CHOOSE(entry, "topic", "fusion"),
        .replaces = CHOOSE(entry, "cause", "matmul_call", "memcpy_call", "memset_call", "library_call"),
        .topic = CHOOSE(entry, "topic", "simd", "swp", "unroll"),
        .outcome = CHOOSE(entry, "outcome", "applied", "not_applied"),
        .names = CHOOSE(entry, "names", "body", "statement"),
        .number = CHOOSE(entry, "number", "trips", "unrolling"),
        .partial = CHOOSE(entry, "cause", "partial"),
        .full = CHOOSE(entry, "cause", "full"),
        .said = CHOOSE(entry, "role", "noise", "refusal", "reason", "aside", "compromise"),
        .vectors = CHOOSE(entry, "vectors", "narrow", "wide"),
        .weak = px_json_flag(entry, "weak"),
        .yields = px_json_flag(entry, "yields"),
        .told = px_json_flag(entry, "told")};
    meaning.collapses = meaning.outcome == PX_APPLIED && CHOOSE(entry, "topic", "collapse");
    meaning.reshapes = meaning.outcome == PX_APPLIED &&
                       CHOOSE(entry, "topic", "collapse", "fission", "fusion", "interchange");
    keep_list(keeper, entry, "techniques", meaning.techniques);
    return meaning;
}

static void add_codes(px_glossary *glossary, px_keeper *keeper, const cJSON *entry) {
    PX_JSON_EACH (code, entry, "codes") {
        uint32_t id = px_strings_add_text(&glossary->codes, code->valuestring);
        keeper->failed |= id == PX_NONE || !px_map_put(&glossary->of_code, id, (uint32_t)glossary->count);
    }
}

static void add_phrases(px_wordings *phrases, px_keeper *keeper, const cJSON *entry, const char *member,
                        size_t owner) {
    PX_JSON_EACH (phrase, entry, member) {
        const char *text = px_keep(keeper, phrase->valuestring);
        keeper->failed |= !PX_RESERVE(phrases->items, phrases->capacity, phrases->count + 1);
        if (!keeper->failed)
            phrases->items[phrases->count++] = (px_wording){text, strlen(text), (uint32_t)owner};
    }
}

static void add_meaning(px_glossary *glossary, px_keeper *keeper, const cJSON *entry, px_compiler compiler) {
    px_meaning meaning = read_meaning(keeper, entry);
    meaning.compiler = compiler;
    meaning.first_word = glossary->words.count;
    add_codes(glossary, keeper, entry);
    add_phrases(&glossary->starts, keeper, entry, "starts", glossary->count);
    add_phrases(&glossary->words, keeper, entry, "says", glossary->count);
    meaning.word_count = glossary->words.count - meaning.first_word;
    if (CHOOSE(entry, "role", "outer"))
        glossary->outer = (uint32_t)glossary->count;
    if (CHOOSE(entry, "role", "perhaps_outer"))
        glossary->perhaps_outer = (uint32_t)glossary->count;
    glossary->meanings[glossary->count++] = meaning;
}

static bool add_implied(px_glossary *glossary, const cJSON *document) {
    PX_JSON_EACH (entry, document, "implied")
        PX_JSON_EACH (option, entry, "options")
            if (!px_strings_note(&glossary->implied, "%s %s", px_json_text(entry, "by", ""),
                                 option->valuestring))
                return false;
    return true;
}

static bool add_compiler(px_glossary *glossary, const cJSON *document) {
    px_keeper keeper = {.texts = &glossary->texts};
    px_compiler compiler = px_compiler_named(px_json_text(document, "compiler", ""));
    PX_JSON_EACH (entry, document, "messages") {
        if (!PX_RESERVE(glossary->meanings, glossary->capacity, glossary->count + 1))
            return false;
        add_meaning(glossary, &keeper, entry, compiler);
    }
    add_phrases(&glossary->directives, &keeper, document, "directives", compiler);
    PX_JSON_EACH (option, document, "targets")
        keeper.failed |= px_strings_add_text(&glossary->targets, option->valuestring) == PX_NONE;
    if (!glossary->family)
        glossary->family = px_keep_member(&keeper, document, "cpu", "");
    return add_implied(glossary, document) && !keeper.failed;
}

proffx_status px_glossary_load(px_glossary *glossary, proffx_error *error) {
    bool sound = true;
    for (const px_embedded *file = px_compiler_documents; sound && file->name; file++) {
        cJSON *document = px_document_parse(file->text, NULL);
        sound = document && add_compiler(glossary, document);
        cJSON_Delete(document);
    }
    return sound ? PROFFX_OK : px_no_memory(error);
}

void px_glossary_clear(px_glossary *glossary) {
    free(glossary->meanings);
    px_strings_clear(&glossary->codes);
    free(glossary->starts.items);
    free(glossary->words.items);
    free(glossary->directives.items);
    px_strings_clear(&glossary->targets);
    px_strings_clear(&glossary->texts);
    px_strings_clear(&glossary->implied);
    px_map_clear(&glossary->of_code);
}

bool px_glossary_implies(const px_glossary *glossary, const char *by, const char *option) {
    char pair[128];
    int length = snprintf(pair, sizeof pair, "%.*s %.*s", (int)strcspn(by, " "), by,
                          (int)strcspn(option, " ,;"), option);
    return (size_t)length < sizeof pair &&
           px_strings_find(&glossary->implied, pair, (size_t)length) != PX_NONE;
}

unsigned px_glossary_owners(const px_glossary *glossary, const char *text) {
    unsigned owners = 0;
    for (size_t i = 0; i < glossary->directives.count; i++)
        if (strncasecmp(text, glossary->directives.items[i].text, glossary->directives.items[i].length) == 0)
            owners |= 1U << glossary->directives.items[i].owner;
    return owners;
}

static bool has_its_words(const px_glossary *glossary, const px_meaning *meaning, const char *text) {
    for (size_t i = 0; i < meaning->word_count; i++)
        if (px_text_contains(text, glossary->words.items[meaning->first_word + i].text))
            return true;
    return !meaning->word_count;
}

static const px_meaning *refine(const px_glossary *glossary, size_t plain, const char *text) {
    const px_meaning *meanings = glossary->meanings, *found = &meanings[plain];
    for (size_t i = plain; i-- && meanings[i].word_count;)
        found = has_its_words(glossary, &meanings[i], text) ? &meanings[i] : found;
    return found;
}

/* LLVM's releases differ in the case of a first letter. */
const px_meaning *px_glossary_find(const px_glossary *glossary, const char *code, const char *text) {
    uint32_t id = px_strings_find(&glossary->codes, code, strlen(code));
    if (id != PX_NONE)
        return refine(glossary, px_map_get(&glossary->of_code, id), text);
    bool gcc = px_text_starts(code, "-fopt-info");
    for (size_t i = 0; *code == '-' && i < glossary->starts.count; i++) {
        const px_wording *start = &glossary->starts.items[i];
        const px_meaning *meaning = &glossary->meanings[start->owner];
        if ((meaning->compiler == PX_GCC) == gcc && px_lower(*text) == px_lower(*start->text) &&
            strncasecmp(text, start->text, start->length) == 0 && has_its_words(glossary, meaning, text))
            return meaning;
    }
    return NULL;
}
