#include "catalog/entries.h"

#include "base/buffer.h"
#include "base/memory.h"

#include <string.h>

const char *px_entry_text(px_book_reader *state, const cJSON *entry, const char *key) {
    return px_keep_member(&state->keeper, entry, key, NULL);
}

const char *px_entry_name(px_book_reader *state, const cJSON *entry, const char *key) {
    return px_keep_member(&state->keeper, entry, key, "");
}

static void mention(px_book_reader *state, const cJSON *entry, const char *figure) {
    px_playbook *book = state->book;
    if (!px_file_of(entry) || !figure || px_strings_find(&state->defined, figure, strlen(figure)) != PX_NONE)
        return;
    if (PX_RESERVE(book->mentions, book->mention_capacity, book->mention_count + 1))
        book->mentions[book->mention_count++] = (px_mention){
            px_keep(&state->keeper, figure), px_keep(&state->keeper, px_file_of(entry)),
            px_keep(&state->keeper, px_name_of_entry(entry)), px_entry_text(state, entry, "cpu")};
    else
        state->keeper.failed = true;
}

proffx_status px_entry_signs(px_book_reader *state, const cJSON *entry, px_strings *figures, px_rule *out) {
    PX_TRY(px_rule_read(out, &state->keeper, entry, figures, state->error));
    for (size_t i = 0; i < out->condition_count; i++)
        mention(state, entry, out->conditions[i].figure);
    for (size_t i = 0; i < out->phrase_count; i++)
        mention(state, entry, out->phrases[i].figure);
    return px_keeper_status(&state->keeper, state->error);
}

proffx_status px_entry_formula(px_book_reader *state, const cJSON *entry, const char *text,
                               px_strings *figures, px_reckoning *out) {
    PX_TRY(px_keeper_status(&state->keeper, state->error));
    PX_TRY(px_reckoning_compile(out, text, px_name_of_entry(entry), figures, state->error));
    for (size_t i = 0; i < out->names.count; i++)
        mention(state, entry, out->names.items[i].text);
    return PROFFX_OK;
}

proffx_status px_entry_choice(px_book_reader *state, const cJSON *entry, const char *key,
                              const char *const *words, unsigned *out) {
    const char *word = px_json_text(entry, key, words[0]);
    px_buffer choices = {0};
    for (*out = 0; words[*out] && strcmp(words[*out], word) != 0; ++*out)
        px_buffer_printf(&choices, "%s%s", *out ? ", " : "", words[*out]);
    proffx_status status = words[*out] ? PROFFX_OK
                                       : px_fail(state->error, PROFFX_ERROR_INPUT,
                                                 "\"%s\" must be one of: %s", key, px_buffer_text(&choices));
    px_buffer_clear(&choices);
    return status;
}

proffx_status px_entry_refuse(const px_book_reader *state, const char *list, const char *name) {
    return px_fail(state->error, PROFFX_ERROR_INPUT, "'%.100s' is not among the \"%s\"; add it there", name,
                   list);
}
