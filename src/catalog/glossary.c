#include "catalog/glossary.h"

#include "base/memory.h"
#include "base/text.h"
#include "catalog/document.h"

#include <stdio.h>
#include <string.h>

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
        .replaces = CHOOSE(entry, "cause", "matmul_call", "memcpy_call", "memset_call"),
        .topic = CHOOSE(entry, "topic", "simd", "swp", "unroll"),
        .outcome = CHOOSE(entry, "outcome", "applied", "not_applied"),
        .names = CHOOSE(entry, "names", "body", "statement"),
        .number = CHOOSE(entry, "number", "trips", "unrolling"),
        .partial = CHOOSE(entry, "cause", "partial"),
        .full = CHOOSE(entry, "cause", "full")};
    meaning.collapses = meaning.outcome == PX_APPLIED && CHOOSE(entry, "topic", "collapse");
    meaning.reshapes = meaning.outcome == PX_APPLIED &&
                       CHOOSE(entry, "topic", "collapse", "fission", "fusion", "interchange");
    keep_list(keeper, entry, "techniques", meaning.techniques);
    keep_list(keeper, entry, "says", meaning.says);
    return meaning;
}

static bool add_keys(const cJSON *entry, const char *member, px_strings *keys, px_map *map, size_t meaning) {
    PX_JSON_EACH (key, entry, member) {
        uint32_t id = px_strings_add_text(keys, key->valuestring);
        if (id == PX_NONE || !px_map_put(map, id, (uint32_t)meaning))
            return false;
    }
    return true;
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
    PX_JSON_EACH (entry, document, "messages") {
        if (!PX_RESERVE(glossary->meanings, glossary->capacity, glossary->count + 1))
            return false;
        keeper.failed |= !add_keys(entry, "codes", &glossary->codes, &glossary->of_code, glossary->count) ||
                         !add_keys(entry, "starts", &glossary->starts, &glossary->of_start, glossary->count);
        glossary->meanings[glossary->count++] = read_meaning(&keeper, entry);
    }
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
    px_strings_clear(&glossary->starts);
    px_strings_clear(&glossary->texts);
    px_strings_clear(&glossary->implied);
    px_map_clear(&glossary->of_code);
    px_map_clear(&glossary->of_start);
}

bool px_glossary_implies(const px_glossary *glossary, const char *by, const char *option) {
    char pair[128];
    int length = snprintf(pair, sizeof pair, "%.*s %.*s", (int)strcspn(by, " "), by,
                          (int)strcspn(option, " ,;"), option);
    return (size_t)length < sizeof pair &&
           px_strings_find(&glossary->implied, pair, (size_t)length) != PX_NONE;
}

static const px_meaning *refine(const px_glossary *glossary, size_t plain, const char *text) {
    const px_meaning *meanings = glossary->meanings, *found = &meanings[plain];
    for (size_t i = plain; i-- && meanings[i].says[0];)
        for (const char *const *word = meanings[i].says; *word; word++)
            found = px_text_contains(text, *word) ? &meanings[i] : found;
    return found;
}

const px_meaning *px_glossary_find(const px_glossary *glossary, const char *code, const char *text) {
    uint32_t id = px_strings_find(&glossary->codes, code, strlen(code));
    if (id != PX_NONE)
        return refine(glossary, px_map_get(&glossary->of_code, id), text);
    for (size_t i = 0; *code == '-' && i < glossary->starts.count; i++)
        if (px_text_starts(text, glossary->starts.items[i].text))
            return &glossary->meanings[px_map_get(&glossary->of_start, i)];
    return NULL;
}
