#include "catalog/techniques.h"

#include "base/memory.h"

#include <string.h>

static proffx_status read_technique(px_book_reader *state, const cJSON *entry, px_technique *out) {
    px_strings *figures = &state->book->optional_figures;
    const char *saving = px_json_text(entry, "most_saving", NULL);
    *out = (px_technique){.name = px_entry_name(state, entry, "name"),
                          .family = px_entry_text(state, entry, "cpu"),
                          .text = px_entry_name(state, entry, "text"),
                          .caveat = px_entry_text(state, entry, "caveat")};
    PX_TRY(px_entry_choice(state, entry, "risk", px_risk_names, &out->risk));
    PX_TRY(px_entry_signs(state, entry, figures, &out->use));
    return saving ? px_entry_formula(state, entry, saving, figures, &out->most_saving) : PROFFX_OK;
}

proffx_status px_read_techniques(px_book_reader *state, const cJSON *document) {
    px_playbook *book = state->book;
    book->techniques = px_keep_room(&state->keeper, document, "techniques", sizeof *book->techniques);
    PX_TRY(px_keeper_status(&state->keeper, state->error));
    PX_JSON_EACH (entry, document, "techniques")
        PX_TRY(px_blame(entry, read_technique(state, entry, &book->techniques[book->technique_count++]),
                        state->error));
    return PROFFX_OK;
}

proffx_status px_read_spellings(px_book_reader *state, const cJSON *document, const char *file) {
    PX_JSON_EACH (entry, document, "spellings") {
        px_technique *technique = px_find_technique(state->book, entry->string);
        if (!technique)
            return px_fail_at(state->error, PROFFX_ERROR_INPUT, file, 0,
                              "\"spellings\" has '%.100s', which is no technique", entry->string);
        if (!PX_RESERVE(technique->spellings, technique->spelling_capacity, technique->spelling_count + 1))
            return px_no_memory(state->error);
        px_spelling *spelling = &technique->spellings[technique->spelling_count++];
        *spelling = (px_spelling){.family = px_entry_text(state, document, "cpu"),
                                  .text = px_entry_text(state, entry, "text"),
                                  .caveat = px_entry_text(state, entry, "caveat")};
        for (size_t i = 0; i < PX_DIALECT_COUNT; i++)
            spelling->in[i] = px_entry_text(state, entry, px_dialects[i].name);
    }
    return PROFFX_OK;
}

static proffx_status add_trial(px_book_reader *state, const cJSON *name, const px_clue *clue,
                               px_trials *out) {
    if (!cJSON_IsString(name))
        return px_fail(state->error, PROFFX_ERROR_INPUT,
                       "an item of \"try\" must be a technique's name, or like {\"CLUE\": [\"NAME\", ...]}");
    const px_technique *technique = px_find_technique(state->book, name->valuestring);
    if (!technique)
        return px_entry_refuse(state, "techniques", name->valuestring);
    if (!PX_RESERVE(out->items, out->capacity, out->count + 1))
        return px_no_memory(state->error);
    size_t at = out->count++;
    for (; at && out->items[at - 1].clue == clue && out->items[at - 1].technique->risk > technique->risk;
         at--)
        out->items[at] = out->items[at - 1];
    out->items[at] = (px_trial){technique, clue};
    return PROFFX_OK;
}

static proffx_status add_backed_trials(px_book_reader *state, const cJSON *names, px_trials *out) {
    const px_clue *clue = state->book->clues.items, *end = clue + state->book->clues.count;
    while (clue < end && strcmp(clue->name, names->string) != 0)
        clue++;
    if (clue == end)
        return px_entry_refuse(state, "clues", names->string);
    for (const cJSON *name = cJSON_IsArray(names) ? names->child : names; name; name = name->next)
        PX_TRY(add_trial(state, name, clue, out));
    return PROFFX_OK;
}

proffx_status px_read_trials(px_book_reader *state, const cJSON *entry, px_trials *out) {
    PX_JSON_EACH (item, entry, "try")
        PX_TRY(cJSON_IsObject(item) && cJSON_GetArraySize(item) == 1
                   ? add_backed_trials(state, item->child, out)
                   : add_trial(state, item, NULL, out));
    return PROFFX_OK;
}
