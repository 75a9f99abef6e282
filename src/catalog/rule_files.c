/* Reads a playbook from the built-in documents and the users' files. */
#include "catalog/playbook.h"

#include "base/memory.h"
#include "catalog/glossary.h"
#include "catalog/techniques.h"

#include <string.h>

#define RULE_MEMBERS                                                                                         \
    "causes, rules, terms, pools, clues, limits, techniques, spellings, cpu, units, mix, counters, "         \
    "least_stake, facts"

typedef px_book_reader reader;

static proffx_status too_many(const reader *state, const cJSON *entry, int most, const char *list) {
    return px_blame(entry, px_fail(state->error, PROFFX_ERROR_LIMIT, "there are over %d %s", most, list),
                    state->error);
}

static proffx_status read_terms(reader *state, const cJSON *document, const char *key, px_strings *figures,
                                px_terms *terms) {
    px_playbook *book = state->book;
    int most = terms == &book->pools ? PX_MOST_POOLS : PX_MOST_TERMS;
    terms->items = px_keep_room(&state->keeper, document, key, sizeof *terms->items);
    PX_TRY(px_keeper_status(&state->keeper, state->error));
    PX_JSON_EACH (entry, document, key) {
        if (terms->count == (size_t)most)
            return too_many(state, entry, most, key);
        px_term *term = &terms->items[terms->count++];
        px_strings *into = px_json_flag(entry, "optional") ? &book->optional_figures : figures;
        *term = (px_term){.name = px_entry_name(state, entry, "name"),
                          .family = px_entry_text(state, entry, "cpu"),
                          .unit = px_entry_name(state, entry, "unit"),
                          .text = px_entry_name(state, entry, "formula")};
        PX_TRY(
            px_blame(entry, px_entry_formula(state, entry, term->text, into, &term->formula), state->error));
        state->keeper.failed |= (terms == &book->terms || terms == &book->pools) &&
                                px_strings_add_text(&state->defined, term->name) == PX_NONE;
    }
    return PROFFX_OK;
}

static proffx_status read_clues(reader *state, const cJSON *document, const char *key, px_clues *clues) {
    clues->items = px_keep_room(&state->keeper, document, key, sizeof *clues->items);
    PX_TRY(px_keeper_status(&state->keeper, state->error));
    PX_JSON_EACH (entry, document, key) {
        px_clue *clue = &clues->items[clues->count++];
        *clue = (px_clue){.name = px_entry_name(state, entry, "name"),
                          .family = px_entry_text(state, entry, "cpu")};
        PX_TRY(px_blame(entry, px_entry_signs(state, entry, &state->book->optional_figures, &clue->signs),
                        state->error));
    }
    return PROFFX_OK;
}

static proffx_status read_causes(reader *state, const cJSON *document) {
    static const char *const topics[] = {
        [PX_TOPIC_OTHER] = "none", [PX_TOPIC_SIMD] = "simd", [PX_TOPIC_PIPELINE] = "swp", NULL};
    px_playbook *book = state->book;
    PX_JSON_EACH (entry, document, "causes") {
        if (book->cause_count == PX_MOST_CAUSES)
            return too_many(state, entry, PX_MOST_CAUSES, "causes");
        px_cause *cause = &book->causes[book->cause_count++];
        const char *name = px_entry_name(state, entry, "cause");
        *cause = (px_cause){.name = name,
                            .words = px_keep_member(&state->keeper, entry, "words", name),
                            .meaning = px_keep_member(&state->keeper, entry, "meaning", name),
                            .of_loops = px_json_flag(entry, "loops")};
        PX_TRY(px_blame(entry, px_entry_choice(state, entry, "obstacles", topics, &cause->obstacles),
                        state->error));
        PX_TRY(px_blame(entry, px_read_trials(state, entry, &cause->trials), state->error));
    }
    return px_keeper_status(&state->keeper, state->error);
}

static proffx_status add_pool(const reader *state, const char *name, px_advice_rule *rule) {
    const px_terms *pools = &state->book->pools;
    uint8_t at = 0;
    while (at < pools->count && strcmp(pools->items[at].name, name) != 0)
        at++;
    if (at == pools->count)
        return px_entry_refuse(state, "pools", name);
    if (!memchr(rule->from, at, rule->from_count))
        rule->from[rule->from_count++] = at;
    return PROFFX_OK;
}

static px_strings *figures_of(px_playbook *book, const px_advice_rule *rule) {
    return rule->optional      ? &book->optional_figures
           : rule->across_cmgs ? &book->spanning_figures
                               : &book->required_figures;
}

static proffx_status read_rule(reader *state, const cJSON *entry, px_advice_rule *rule) {
    const char *cycles = px_json_text(entry, "cycles", NULL), *stake = px_json_text(entry, "time", cycles);
    const char *cause = px_json_text(entry, "cause", "");
    *rule = (px_advice_rule){.family = px_entry_text(state, entry, "cpu"),
                             .topic = px_keep_member(&state->keeper, entry, "topic", px_name_of_entry(entry)),
                             .cause = px_find_cause(state->book, cause),
                             .of_cycles = cycles != NULL,
                             .optional = px_json_flag(entry, "optional"),
                             .across_cmgs = px_json_flag(entry, "across_cmgs")};
    PX_TRY(px_entry_signs(state, entry, figures_of(state->book, rule), &rule->signs));
    if (!rule->cause)
        return px_entry_refuse(state, "causes", cause);
    PX_TRY(px_entry_choice(state, entry, "verdict", px_verdict_names, &rule->verdict));
    PX_TRY(px_read_trials(state, entry, &rule->trials));
    PX_JSON_EACH (pool, cycles ? entry : NULL, "from")
        PX_TRY(add_pool(state, pool->valuestring, rule));
    return stake ? px_entry_formula(state, entry, stake, figures_of(state->book, rule), &rule->stake)
                 : PROFFX_OK;
}

static proffx_status read_advice(reader *state, const cJSON *document) {
    px_playbook *book = state->book;
    book->least_stake = px_json_number(px_json_member(document, "least_stake"), "percent", 0);
    PX_JSON_EACH (fact, document, "facts")
        state->keeper.failed |= fact->string && px_strings_add_text(&state->defined, fact->string) == PX_NONE;
    PX_TRY(read_terms(state, document, "terms", &book->required_figures, &book->terms));
    PX_TRY(read_terms(state, document, "pools", &book->required_figures, &book->pools));
    PX_TRY(read_terms(state, document, "units", &book->required_figures, &book->units));
    PX_TRY(read_terms(state, document, "mix", &book->required_figures, &book->mix));
    PX_TRY(read_terms(state, document, "counters", &book->optional_figures, &book->counters));
    PX_TRY(read_clues(state, document, "clues", &book->clues));
    PX_TRY(read_clues(state, document, "limits", &book->limits));
    PX_TRY(px_read_techniques(state, document));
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
            document ? px_read_spellings(state, document, file->name) : px_no_memory(state->error);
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
        PX_TRY(px_read_spellings(state, documents[2 + i], files->items[i].text));
    state->keeper.failed |= !px_strings_merge(&state->book->figures, &state->book->required_figures) ||
                            !px_strings_merge(&state->book->figures, &state->book->spanning_figures) ||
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
