#include "catalog/playbook.h"

#include <stdlib.h>
#include <string.h>

const char *const px_risk_names[] = {"none", "rounding", "results", NULL};
const char *const px_verdict_names[] = {"tune", "at_limit", "unknown", NULL};

const px_cause *px_find_cause(const px_playbook *book, const char *name) {
    for (size_t i = 0; i < book->cause_count; i++)
        if (strcmp(book->causes[i].name, name) == 0)
            return &book->causes[i];
    return NULL;
}

px_technique *px_find_technique(const px_playbook *book, const char *name) {
    for (size_t i = 0; i < book->technique_count; i++)
        if (strcmp(book->techniques[i].name, name) == 0)
            return &book->techniques[i];
    return NULL;
}

/* One that has only a caveat is for all. */
static bool is_for(const px_spelling *spelling, px_compiler compiler) {
    unsigned given = 0;
    for (unsigned i = 0; i < PX_DIALECT_COUNT; i++)
        given |= spelling->in[i] ? 1U << i : 0;
    return !given || (given & px_dialects_of(compiler, PX_ALL_LANGUAGES));
}

px_spelling px_spelling_for(const px_technique *technique, const char *family, px_compiler compiler) {
    for (size_t i = technique->spelling_count; i--;)
        if (px_suits_family(technique->spellings[i].family, family) &&
            is_for(&technique->spellings[i], compiler))
            return technique->spellings[i];
    return (px_spelling){0};
}

static void clear_techniques(px_playbook *book) {
    for (size_t i = 0; i < book->technique_count; i++) {
        px_rule_clear(&book->techniques[i].use);
        px_reckoning_clear(&book->techniques[i].most_saving);
        free(book->techniques[i].spellings);
    }
    free(book->techniques);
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
        free(book->rules[i].trials.items);
    }
    for (size_t i = 0; i < book->cause_count; i++)
        free(book->causes[i].trials.items);
    free(book->rules);
}

static void clear_clues(px_clues *clues) {
    for (size_t i = 0; i < clues->count; i++)
        px_rule_clear(&clues->items[i].signs);
    free(clues->items);
}

void px_playbook_clear(px_playbook *book) {
    clear_terms(&book->terms);
    clear_terms(&book->pools);
    clear_terms(&book->units);
    clear_terms(&book->mix);
    clear_terms(&book->counters);
    clear_rules(book);
    clear_techniques(book);
    clear_clues(&book->clues);
    clear_clues(&book->limits);
    free(book->mentions);
    px_strings_clear(&book->figures);
    px_strings_clear(&book->required_figures);
    px_strings_clear(&book->spanning_figures);
    px_strings_clear(&book->optional_figures);
    px_strings_clear(&book->texts);
    *book = (px_playbook){0};
}
