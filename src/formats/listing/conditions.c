#include "formats/listing/conditions.h"

#include "formats/listing/words.h"

/* The first settings take every first branch, or none, at the top and further in. */
enum { DEEPEST = 32, FIXED_SETTINGS = 4 };

typedef struct chooser {
    px_compiled *compiled;
    const px_unit *unit;
    const uint8_t *kept;
    unsigned setting;
    px_map truth;        /* by condition */
    size_t depth;        /* of the open conditionals */
    size_t dropped;      /* the depth from which rows are left out, or 0 */
    bool taken[DEEPEST]; /* a branch, by depth */
} chooser;

/* What follows the # of a row, or "". */
static const char *directive_of(const px_unit *unit, size_t row) {
    const char *text = px_past_blanks(px_row_text(unit, &unit->rows[row]));
    return *text == '#' ? px_past_blanks(text + 1) : text + strlen(text);
}

bool px_has_conditions(const px_unit *unit) {
    for (size_t row = 0; row < unit->row_count; row++)
        if (px_past(directive_of(unit, row), "if"))
            return true;
    return false;
}

static bool has_unseen_row(const chooser *state, size_t row) {
    for (size_t depth = 0; ++row < state->unit->row_count;) {
        const char *text = directive_of(state->unit, row);
        if (!depth && (px_past(text, "el") || px_past(text, "endif")))
            return false;
        if (!state->kept[row])
            return true;
        depth += (size_t)(px_past(text, "if") != NULL) - (size_t)(px_past(text, "endif") != NULL);
    }
    return false;
}

/* One number for A, defined(A) and ! defined A. */
static uint64_t key_of(const char *at) {
    uint64_t key = 0;
    for (at += *at == '!'; *at && !px_past(at, "/*") && !px_past(at, "//"); at++)
        if (px_past(at, "defined"))
            at += strlen("defined") - 1;
        else if (!strchr(" \t()", *at))
            key = px_mix(key + (unsigned char)*at);
    return key;
}

/* `text` starts with if, ifdef, ifndef or elif. */
static bool holds(chooser *state, size_t row, const char *text) {
    const char *condition = px_past_blanks(text + px_word_length(text));
    if (px_is_digit(*condition) && px_word_length(condition) == 1)
        return *condition != '0';
    bool negated = px_past(text, "ifndef") || *condition == '!';
    bool wish = state->setting < FIXED_SETTINGS ? !(state->setting >> (state->depth > 1) & 1)
                                                : has_unseen_row(state, row);
    uint32_t known = px_map_get(&state->truth, key_of(condition));
    if (known != PX_NONE)
        return known != negated;
    state->compiled->failed |= !px_map_put(&state->truth, key_of(condition), wish != negated);
    return wish;
}

static void enter_branch(chooser *state, size_t row, const char *text) {
    if (!state->depth || state->depth >= DEEPEST || (state->dropped && state->dropped < state->depth))
        return;
    bool *taken = &state->taken[state->depth];
    *taken &= !px_past(text, "if");
    bool enters = !*taken && (px_past(text, "else") || holds(state, row, text));
    *taken |= enters;
    state->dropped = enters ? 0 : state->depth;
}

static void read_directive(chooser *state, size_t row) {
    const char *text = directive_of(state->unit, row);
    state->depth += px_past(text, "if") != NULL;
    if (px_past(text, "if") || px_past(text, "el"))
        enter_branch(state, row, text);
    else if (px_past(text, "endif") && state->depth && state->dropped == state->depth--)
        state->dropped = 0;
}

void px_keep_rows(px_compiled *compiled, const px_unit *unit, unsigned setting, uint8_t *kept) {
    chooser state = {compiled, unit, kept, setting, .depth = 0};
    for (size_t row = 0; row < unit->row_count; row++) {
        read_directive(&state, row);
        kept[row] |= (uint8_t)((unsigned)!state.dropped << setting);
    }
    px_map_clear(&state.truth);
}
