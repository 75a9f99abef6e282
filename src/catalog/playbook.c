#include "catalog/playbook.h"

#include "base/memory.h"
#include "catalog/document.h"

#include <string.h>

typedef struct reader {
    px_playbook *book;
    px_keeper keeper;
    proffx_error *error;
} reader;

static const char *member(reader *state, const cJSON *entry, const char *key) {
    return px_keep_member(&state->keeper, entry, key, NULL);
}

static const char *name_of(reader *state, const cJSON *entry, const char *key) {
    return px_keep_member(&state->keeper, entry, key, "");
}

static proffx_status read_technique(reader *state, const cJSON *entry, px_technique *out) {
    *out = (px_technique){.name = name_of(state, entry, "name"),
                          .family = member(state, entry, "cpu"),
                          .text = name_of(state, entry, "text"),
                          .caveat = member(state, entry, "caveat"),
                          .spellings = px_keep_room(&state->keeper, entry, "on", sizeof *out->spellings)};
    PX_TRY(px_rule_read(&out->use, &state->keeper, entry, &state->book->optional_figures, state->error));
    PX_JSON_EACH (on, entry, "on")
        out->spellings[out->spelling_count++] =
            (px_spelling){px_keep(&state->keeper, on->string), member(state, on, "fortran"),
                          member(state, on, "c"), member(state, on, "clang"), member(state, on, "caveat")};
    return PROFFX_OK;
}

static proffx_status read_techniques(reader *state, const cJSON *document) {
    px_playbook *book = state->book;
    book->techniques = px_keep_room(&state->keeper, document, "techniques", sizeof *book->techniques);
    PX_TRY(px_keeper_status(&state->keeper, state->error));
    PX_JSON_EACH (entry, document, "techniques")
        PX_TRY(read_technique(state, entry, &book->techniques[book->technique_count++]));
    return PROFFX_OK;
}

static proffx_status read_formula(reader *state, const char *text, const char *owner, px_strings *figures,
                                  px_formula *out) {
    PX_TRY(px_formula_parse(out, text, owner, state->error));
    for (size_t i = 0; i < out->count; i++)
        state->keeper.failed |=
            out->nodes[i].kind == PX_NODE_NAME && px_strings_add_text(figures, out->nodes[i].name) == PX_NONE;
    return PROFFX_OK;
}

static proffx_status read_terms(reader *state, const cJSON *document, const char *key, px_strings *figures,
                                px_terms *terms) {
    terms->items = px_keep_room(&state->keeper, document, key, sizeof *terms->items);
    PX_TRY(px_keeper_status(&state->keeper, state->error));
    PX_JSON_EACH (entry, document, key) {
        px_term *term = &terms->items[terms->count++];
        *term = (px_term){.name = name_of(state, entry, "name"),
                          .family = member(state, entry, "cpu"),
                          .unit = name_of(state, entry, "unit"),
                          .text = name_of(state, entry, "formula")};
        PX_TRY(read_formula(state, px_json_text(entry, "formula", ""), term->name, figures, &term->formula));
    }
    return PROFFX_OK;
}

static proffx_status read_causes(reader *state, const cJSON *document) {
    px_playbook *book = state->book;
    PX_JSON_EACH (entry, document, "causes") {
        if (book->cause_count == PX_MOST_CAUSES)
            return px_fail(state->error, PROFFX_ERROR_LIMIT, "the rules have over %d causes", PX_MOST_CAUSES);
        book->causes[book->cause_count++] =
            (px_cause){name_of(state, entry, "cause"), px_json_flag(entry, "loops")};
    }
    return px_keeper_status(&state->keeper, state->error);
}

static proffx_status refuse(const reader *state, const px_advice_rule *rule, const char *name) {
    return px_fail(state->error, PROFFX_ERROR_INPUT, "the rule '%s' names '%s', which is not defined",
                   rule->signs.name, name);
}

static proffx_status find_cause(const reader *state, const char *name, px_advice_rule *rule) {
    for (size_t i = 0; i < state->book->cause_count; i++)
        if (strcmp(state->book->causes[i].name, name) == 0)
            rule->cause = &state->book->causes[i];
    return rule->cause ? PROFFX_OK : refuse(state, rule, name);
}

static proffx_status add_technique(const reader *state, const char *name, px_advice_rule *rule) {
    for (size_t i = 0; i < state->book->technique_count; i++) {
        if (strcmp(state->book->techniques[i].name, name) == 0) {
            rule->techniques[rule->technique_count++] = &state->book->techniques[i];
            return PROFFX_OK;
        }
    }
    return refuse(state, rule, name);
}

static proffx_status read_rule(reader *state, const cJSON *entry, px_advice_rule *rule) {
    const char *cycles = px_json_text(entry, "cycles", NULL), *stake = px_json_text(entry, "time", cycles);
    *rule =
        (px_advice_rule){.family = member(state, entry, "cpu"),
                         .topic = name_of(state, entry, "topic"),
                         .of_cycles = cycles != NULL,
                         .claims = px_json_flag(entry, "claims"),
                         .ends = px_json_flag(entry, "ends"),
                         .optional = px_json_flag(entry, "optional"),
                         .techniques = px_keep_room(&state->keeper, entry, "try", sizeof(px_technique *))};
    px_strings *figures = rule->optional ? &state->book->optional_figures : &state->book->required_figures;
    PX_TRY(px_rule_read(&rule->signs, &state->keeper, entry, figures, state->error));
    PX_TRY(find_cause(state, px_json_text(entry, "cause", ""), rule));
    PX_JSON_EACH (name, entry, "try")
        PX_TRY(add_technique(state, cJSON_IsString(name) ? name->valuestring : "", rule));
    return stake ? read_formula(state, stake, rule->signs.name, figures, &rule->stake) : PROFFX_OK;
}

static proffx_status read_advice(reader *state, const cJSON *document) {
    px_playbook *book = state->book;
    book->least_stake = px_json_number(px_json_member(document, "least_stake"), "percent", 0);
    PX_TRY(read_terms(state, document, "terms", &book->required_figures, &book->terms));
    PX_TRY(read_terms(state, document, "units", &book->required_figures, &book->units));
    PX_TRY(read_terms(state, document, "mix", &book->required_figures, &book->mix));
    PX_TRY(read_terms(state, document, "counters", &book->optional_figures, &book->counters));
    book->rules = px_keep_room(&state->keeper, document, "rules", sizeof *book->rules);
    PX_TRY(read_causes(state, document));
    PX_JSON_EACH (entry, document, "rules")
        PX_TRY(read_rule(state, entry, &book->rules[book->rule_count++]));
    return PROFFX_OK;
}

static proffx_status read_document(reader *state, const char *name,
                                   proffx_status (*read)(reader *, const cJSON *)) {
    cJSON *document;
    PX_TRY(px_document_open(name, &document, state->error));
    proffx_status status = read(state, document);
    cJSON_Delete(document);
    return status;
}

proffx_status px_playbook_load(px_playbook *book, proffx_error *error) {
    reader state = {book, {.texts = &book->texts}, error};
    *book = (px_playbook){0};
    PX_TRY(read_document(&state, "techniques", read_techniques));
    PX_TRY(read_document(&state, "advice", read_advice));
    state.keeper.failed |= !px_strings_merge(&book->figures, &book->required_figures) ||
                           !px_strings_merge(&book->figures, &book->optional_figures);
    return px_keeper_status(&state.keeper, error);
}

static void clear_terms(px_terms *terms) {
    for (size_t i = 0; i < terms->count; i++)
        px_formula_clear(&terms->items[i].formula);
    free(terms->items);
}

static void clear_rules(px_playbook *book) {
    for (size_t i = 0; i < book->rule_count; i++) {
        px_rule_clear(&book->rules[i].signs);
        px_formula_clear(&book->rules[i].stake);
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
    px_strings_clear(&book->figures);
    px_strings_clear(&book->required_figures);
    px_strings_clear(&book->optional_figures);
    px_strings_clear(&book->texts);
    *book = (px_playbook){0};
}

bool px_suits_family(const char *wanted, const char *family) {
    return !wanted || strcmp(wanted, family) == 0;
}

px_spelling px_spelling_for(const px_technique *technique, const char *family) {
    for (size_t i = 0; i < technique->spelling_count; i++)
        if (strcmp(technique->spellings[i].family, family) == 0)
            return technique->spellings[i];
    return (px_spelling){0};
}
