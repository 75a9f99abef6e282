#include "catalog/playbook.h"

#include "base/memory.h"
#include "catalog/overlay.h"

#include <string.h>

#define RULE_MEMBERS                                                                                         \
    "causes, rules, terms, techniques, spellings, cpu, units, mix, counters, least_stake, facts"

typedef struct reader {
    px_playbook *book;
    px_keeper keeper;
    px_strings defined; /* the facts, and the terms so far */
    proffx_error *error;
} reader;

static const char *member(reader *state, const cJSON *entry, const char *key) {
    return px_keep_member(&state->keeper, entry, key, NULL);
}

static const char *name_of(reader *state, const cJSON *entry, const char *key) {
    return px_keep_member(&state->keeper, entry, key, "");
}

static void mention(reader *state, const cJSON *entry, const char *figure) {
    px_playbook *book = state->book;
    if (!px_file_of(entry) || !figure || px_strings_find(&state->defined, figure, strlen(figure)) != PX_NONE)
        return;
    if (PX_RESERVE(book->mentions, book->mention_capacity, book->mention_count + 1))
        book->mentions[book->mention_count++] =
            (px_mention){px_keep(&state->keeper, figure), px_keep(&state->keeper, px_file_of(entry)),
                         px_keep(&state->keeper, px_name_of_entry(entry)), member(state, entry, "cpu")};
    else
        state->keeper.failed = true;
}

static proffx_status read_signs(reader *state, const cJSON *entry, px_strings *figures, px_rule *out) {
    PX_TRY(px_rule_read(out, &state->keeper, entry, figures, state->error));
    for (size_t i = 0; i < out->condition_count; i++)
        mention(state, entry, out->conditions[i].figure);
    for (size_t i = 0; i < out->phrase_count; i++)
        mention(state, entry, out->phrases[i].figure);
    return px_keeper_status(&state->keeper, state->error);
}

static proffx_status read_formula(reader *state, const cJSON *entry, const char *text, px_strings *figures,
                                  px_reckoning *out) {
    PX_TRY(px_keeper_status(&state->keeper, state->error));
    PX_TRY(px_reckoning_compile(out, text, px_name_of_entry(entry), figures, state->error));
    for (size_t i = 0; i < out->names.count; i++)
        mention(state, entry, out->names.items[i].text);
    return PROFFX_OK;
}

static proffx_status read_techniques(reader *state, const cJSON *document) {
    px_playbook *book = state->book;
    book->techniques = px_keep_room(&state->keeper, document, "techniques", sizeof *book->techniques);
    PX_TRY(px_keeper_status(&state->keeper, state->error));
    PX_JSON_EACH (entry, document, "techniques") {
        px_technique *out = &book->techniques[book->technique_count++];
        *out = (px_technique){.name = name_of(state, entry, "name"),
                              .family = member(state, entry, "cpu"),
                              .text = name_of(state, entry, "text"),
                              .caveat = member(state, entry, "caveat")};
        PX_TRY(px_blame(entry, read_signs(state, entry, &book->optional_figures, &out->use), state->error));
    }
    return PROFFX_OK;
}

static px_technique *find_technique(const px_playbook *book, const char *name) {
    for (size_t i = 0; i < book->technique_count; i++)
        if (strcmp(book->techniques[i].name, name) == 0)
            return &book->techniques[i];
    return NULL;
}

/* Of a compiler's document, or of a user's. */
static proffx_status read_spellings(reader *state, const cJSON *document, const char *file) {
    PX_JSON_EACH (entry, document, "spellings") {
        px_technique *technique = find_technique(state->book, entry->string);
        if (!technique)
            return px_fail_at(state->error, PROFFX_ERROR_INPUT, file, 0,
                              "\"spellings\" has '%.100s', which is no technique", entry->string);
        if (!PX_RESERVE(technique->spellings, technique->spelling_capacity, technique->spelling_count + 1))
            return px_no_memory(state->error);
        technique->spellings[technique->spelling_count++] = (px_spelling){
            member(state, document, "cpu"), member(state, entry, "fortran"), member(state, entry, "c"),
            member(state, entry, "clang"), member(state, entry, "caveat")};
    }
    return PROFFX_OK;
}

static proffx_status read_terms(reader *state, const cJSON *document, const char *key, px_strings *figures,
                                px_terms *terms) {
    terms->items = px_keep_room(&state->keeper, document, key, sizeof *terms->items);
    PX_TRY(px_keeper_status(&state->keeper, state->error));
    PX_JSON_EACH (entry, document, key) {
        if (terms->count == PX_MOST_TERMS)
            return px_blame(
                entry, px_fail(state->error, PROFFX_ERROR_LIMIT, "there are over %d %s", PX_MOST_TERMS, key),
                state->error);
        px_term *term = &terms->items[terms->count++];
        *term = (px_term){.name = name_of(state, entry, "name"),
                          .family = member(state, entry, "cpu"),
                          .unit = name_of(state, entry, "unit"),
                          .text = name_of(state, entry, "formula")};
        PX_TRY(
            px_blame(entry, read_formula(state, entry, term->text, figures, &term->formula), state->error));
        state->keeper.failed |=
            terms == &state->book->terms && px_strings_add_text(&state->defined, term->name) == PX_NONE;
    }
    return PROFFX_OK;
}

static proffx_status read_causes(reader *state, const cJSON *document) {
    px_playbook *book = state->book;
    PX_JSON_EACH (entry, document, "causes") {
        if (book->cause_count == PX_MOST_CAUSES)
            return px_blame(
                entry, px_fail(state->error, PROFFX_ERROR_LIMIT, "there are over %d causes", PX_MOST_CAUSES),
                state->error);
        book->causes[book->cause_count++] =
            (px_cause){name_of(state, entry, "cause"), px_json_flag(entry, "loops")};
    }
    return px_keeper_status(&state->keeper, state->error);
}

static proffx_status refuse(const reader *state, const char *list, const char *name) {
    return px_fail(state->error, PROFFX_ERROR_INPUT, "'%.100s' is not among the \"%s\"; add it there", name,
                   list);
}

static proffx_status find_cause(const reader *state, const char *name, px_advice_rule *rule) {
    for (size_t i = 0; i < state->book->cause_count; i++)
        if (strcmp(state->book->causes[i].name, name) == 0)
            rule->cause = &state->book->causes[i];
    return rule->cause ? PROFFX_OK : refuse(state, "causes", name);
}

static proffx_status add_technique(const reader *state, const char *name, px_advice_rule *rule) {
    const px_technique *technique = find_technique(state->book, name);
    rule->techniques[rule->technique_count++] = technique;
    return technique ? PROFFX_OK : refuse(state, "techniques", name);
}

static proffx_status read_rule(reader *state, const cJSON *entry, px_advice_rule *rule) {
    const char *cycles = px_json_text(entry, "cycles", NULL), *stake = px_json_text(entry, "time", cycles);
    *rule =
        (px_advice_rule){.family = member(state, entry, "cpu"),
                         .topic = px_keep_member(&state->keeper, entry, "topic", px_name_of_entry(entry)),
                         .of_cycles = cycles != NULL,
                         .claims = px_json_flag(entry, "claims"),
                         .ends = px_json_flag(entry, "ends"),
                         .optional = px_json_flag(entry, "optional"),
                         .techniques = px_keep_room(&state->keeper, entry, "try", sizeof(px_technique *))};
    px_strings *figures = rule->optional ? &state->book->optional_figures : &state->book->required_figures;
    PX_TRY(read_signs(state, entry, figures, &rule->signs));
    PX_TRY(find_cause(state, px_json_text(entry, "cause", ""), rule));
    PX_JSON_EACH (name, entry, "try")
        PX_TRY(add_technique(state, name->valuestring, rule));
    return stake ? read_formula(state, entry, stake, figures, &rule->stake) : PROFFX_OK;
}

static proffx_status read_advice(reader *state, const cJSON *document) {
    px_playbook *book = state->book;
    book->least_stake = px_json_number(px_json_member(document, "least_stake"), "percent", 0);
    PX_JSON_EACH (fact, document, "facts")
        state->keeper.failed |= fact->string && px_strings_add_text(&state->defined, fact->string) == PX_NONE;
    PX_TRY(read_terms(state, document, "terms", &book->required_figures, &book->terms));
    PX_TRY(read_terms(state, document, "units", &book->required_figures, &book->units));
    PX_TRY(read_terms(state, document, "mix", &book->required_figures, &book->mix));
    PX_TRY(read_terms(state, document, "counters", &book->optional_figures, &book->counters));
    PX_TRY(read_techniques(state, document));
    book->rules = px_keep_room(&state->keeper, document, "rules", sizeof *book->rules);
    PX_TRY(read_causes(state, document));
    PX_JSON_EACH (entry, document, "rules")
        PX_TRY(px_blame(entry, read_rule(state, entry, &book->rules[book->rule_count++]), state->error));
    return PROFFX_OK;
}

static proffx_status read_compilers(reader *state) {
    for (const px_embedded *file = px_compiler_documents; file->name; file++) {
        cJSON *document = px_document_parse(file->text, NULL);
        proffx_status status =
            document ? read_spellings(state, document, file->name) : px_no_memory(state->error);
        cJSON_Delete(document);
        PX_TRY(status);
    }
    return PROFFX_OK;
}

/* Its spellings, with their CPU, stay behind in `*own` until the techniques are known. */
static proffx_status lay_over(cJSON *whole, const char *path, const char *encoding, cJSON **own,
                              proffx_error *error) {
    cJSON *added;
    proffx_status status = px_read_users_file(path, encoding, "rule", &added, error);
    if (status == PROFFX_OK)
        status = px_vet(added, path, RULE_MEMBERS, error);
    if (status == PROFFX_OK && !(*own = cJSON_Duplicate(added, true)))
        status = px_no_memory(error);
    cJSON_DeleteItemFromObjectCaseSensitive(added, "facts");
    if (status == PROFFX_OK)
        px_overlay(whole, added);
    cJSON_Delete(added);
    return status;
}

/* `documents` has room for two and for each file's. */
static proffx_status read_all(reader *state, cJSON **documents, const px_strings *files,
                              const char *encoding) {
    PX_TRY(px_document_open("advice", &documents[0], state->error));
    PX_TRY(px_document_open("techniques", &documents[1], state->error));
    px_overlay(documents[0], documents[1]);
    for (size_t i = 0; i < files->count; i++)
        PX_TRY(lay_over(documents[0], files->items[i].text, encoding, &documents[2 + i], state->error));
    PX_TRY(read_advice(state, documents[0]));
    PX_TRY(read_compilers(state));
    for (size_t i = 0; i < files->count; i++)
        PX_TRY(read_spellings(state, documents[2 + i], files->items[i].text));
    state->keeper.failed |= !px_strings_merge(&state->book->figures, &state->book->required_figures) ||
                            !px_strings_merge(&state->book->figures, &state->book->optional_figures);
    return px_keeper_status(&state->keeper, state->error);
}

proffx_status px_playbook_load(px_playbook *book, const px_strings *files, const char *encoding,
                               proffx_error *error) {
    reader state = {.book = book, .keeper = {.texts = &book->texts}, .error = error};
    cJSON **documents = px_zeroed(2 + files->count, sizeof(cJSON *));
    *book = (px_playbook){0};
    proffx_status status = documents ? read_all(&state, documents, files, encoding) : px_no_memory(error);
    for (size_t i = 0; documents && i < 2 + files->count; i++)
        cJSON_Delete(documents[i]);
    free(documents);
    px_strings_clear(&state.defined);
    return status;
}

static void clear_terms(px_terms *terms) {
    for (size_t i = 0; i < terms->count; i++)
        px_reckoning_clear(&terms->items[i].formula);
    free(terms->items);
}

static void clear_rules(px_playbook *book) {
    for (size_t i = 0; i < book->rule_count; i++) {
        px_rule_clear(&book->rules[i].signs);
        px_reckoning_clear(&book->rules[i].stake);
        free((void *)book->rules[i].techniques);
    }
    free(book->rules);
}

static void clear_techniques(px_playbook *book) {
    for (size_t i = 0; i < book->technique_count; i++) {
        px_rule_clear(&book->techniques[i].use);
        free(book->techniques[i].spellings);
    }
    free(book->techniques);
}

void px_playbook_clear(px_playbook *book) {
    clear_terms(&book->terms);
    clear_terms(&book->units);
    clear_terms(&book->mix);
    clear_terms(&book->counters);
    clear_rules(book);
    clear_techniques(book);
    free(book->mentions);
    px_strings_clear(&book->figures);
    px_strings_clear(&book->required_figures);
    px_strings_clear(&book->optional_figures);
    px_strings_clear(&book->texts);
    *book = (px_playbook){0};
}

px_spelling px_spelling_for(const px_technique *technique, const char *family) {
    for (size_t i = technique->spelling_count; i--;)
        if (px_suits_family(technique->spellings[i].family, family))
            return technique->spellings[i];
    return (px_spelling){0};
}
