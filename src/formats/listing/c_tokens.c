#include "formats/listing/c_tokens.h"

#include "base/memory.h"
#include "formats/listing/words.h"

typedef struct scanner {
    px_tokens *tokens;
    uint32_t line;
    uint32_t open; /* the innermost open bracket, whose `last` holds the next one out until it is closed */
    bool in_comment, in_directive, failed;
} scanner;

static void pair_bracket(scanner *state, px_token *token) {
    px_token *items = state->tokens->items;
    uint32_t index = token->last, open = state->open;
    if (token->kind == '(' || token->kind == '{') {
        token->last = open;
        state->open = index;
    } else if (token->kind == ')' || token->kind == '}') {
        state->tokens->balanced &= open != PX_NONE && (items[open].kind == '(') == (token->kind == ')');
        if (open == PX_NONE)
            return;
        state->open = items[open].last;
        items[open].last = index;
    }
}

static const char *add(scanner *state, char kind, const char *text, size_t length) {
    px_tokens *tokens = state->tokens;
    if (state->in_directive)
        return text + length;
    state->failed |= !PX_RESERVE(tokens->items, tokens->capacity, tokens->count + 1);
    if (!state->failed) {
        tokens->items[tokens->count] =
            (px_token){text, (uint32_t)length, state->line, (uint32_t)tokens->count, kind};
        pair_bracket(state, &tokens->items[tokens->count++]);
    }
    return text + length;
}

static const char *past_literal(const char *at) {
    char quote = *at++;
    for (; *at && *at != quote; at++)
        at += *at == '\\' && at[1];
    return at + (*at != '\0');
}

static const char *past_comment(scanner *state, const char *at) {
    const char *end = strstr(at, "*/");
    state->in_comment = !end;
    return end ? end + 2 : "";
}

static const char *step(scanner *state, const char *at) {
    size_t length = px_word_length(at);
    if (length && px_is_digit(*at))
        return at + length + (at[length] == '\'');
    if (length)
        return add(state, PX_TOKEN_WORD, at, length);
    if (*at == '/' && (at[1] == '/' || at[1] == '*'))
        return at[1] == '/' ? "" : past_comment(state, at + 2);
    if (*at == '"' || *at == '\'')
        return past_literal(at);
    if (*at == ':' && at[1] == ':')
        return add(state, PX_TOKEN_SCOPE, at, 2);
    return strchr("(){}<>;:,=", *at) ? add(state, *at, at, 1) : at + 1;
}

static void scan_line(scanner *state, const char *text) {
    const char *at = state->in_comment ? past_comment(state, text) : text, *backslash = strrchr(text, '\\');
    state->in_directive |= *px_past_blanks(at) == '#';
    while (*(at = px_past_blanks(at)))
        at = step(state, at);
    state->in_directive &= backslash && !*px_past_blanks(backslash + 1);
}

/* The brackets that are open where a listing breaks off close past the last token. */
static void close_past_the_end(scanner *state) {
    while (state->open != PX_NONE) {
        px_token *token = &state->tokens->items[state->open];
        state->open = token->last;
        token->last = (uint32_t)state->tokens->count;
    }
}

bool px_tokenise_c(const px_unit *unit, px_tokens *tokens) {
    scanner state = {.tokens = tokens, .open = PX_NONE};
    *tokens = (px_tokens){.balanced = true};
    for (size_t i = 0; i < unit->row_count && !state.failed; i++) {
        state.line = unit->rows[i].line;
        scan_line(&state, px_row_text(unit, &unit->rows[i]));
    }
    if (unit->cut)
        close_past_the_end(&state);
    tokens->balanced &= state.open == PX_NONE;
    return !state.failed;
}
