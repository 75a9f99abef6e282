#include "formats/listing/outline.h"

#include "base/memory.h"
#include "formats/listing/c_tokens.h"
#include "formats/listing/marker.h"

#include <string.h>

enum { DEEPEST = 32 };

typedef struct outline {
    px_compiled *compiled;
    px_unit *unit;
    px_tokens tokens;
} outline;

/* Past either end there is a token that is nothing. */
static const px_token *token_at(const outline *state, size_t index) {
    static const px_token nothing = {.text = "", .line = PX_NONE, .last = PX_NONE};
    return index < state->tokens.count ? &state->tokens.items[index] : &nothing;
}

static bool is(const outline *state, size_t index, const char *text) {
    const px_token *token = token_at(state, index);
    return token->length == strlen(text) && memcmp(token->text, text, token->length) == 0;
}

static size_t past(const outline *state, size_t index) {
    return (size_t)token_at(state, index)->last + 1;
}

static bool is_headed(const outline *state, size_t index) {
    return token_at(state, index)->kind == PX_TOKEN_WORD && is(state, index + 1, "(");
}

static size_t plain_end(const outline *state, size_t index) {
    while (index < state->tokens.count && !is(state, index, ";") && !is(state, index, "}"))
        index = past(state, index);
    return index;
}

/* The last token of the statement at `index`; past the end if it is nested too deeply to follow. */
static size_t statement_end(const outline *state, size_t index, unsigned depth) {
    if (depth > DEEPEST || index >= state->tokens.count)
        return PX_NONE;
    if (is(state, index, "{"))
        return token_at(state, index)->last;
    if (is(state, index, "do"))
        return plain_end(state, statement_end(state, index + 1, depth + 1) + 1);
    bool controls = is(state, index, "for") || is(state, index, "while") || is(state, index, "if");
    if (!is_headed(state, index) || !(controls || is(state, past(state, index + 1), "{")))
        return plain_end(state, index);
    size_t end = statement_end(state, past(state, index + 1), depth + 1);
    return is(state, index, "if") && is(state, end + 1, "else") ? statement_end(state, end + 2, depth + 1)
                                                                : end;
}

/* The `while` that closes a `do` has no body. */
static bool starts_loop(const outline *state, size_t index) {
    if (is(state, index, "while"))
        return is_headed(state, index) && !(state->tokens.balanced && is(state, past(state, index + 1), ";"));
    return is(state, index, "do") || (is(state, index, "for") && is_headed(state, index));
}

static void add_loop(const outline *state, size_t index) {
    px_loop loop = px_loop_at(token_at(state, index)->line);
    size_t end = state->tokens.balanced ? statement_end(state, index, 0) : PX_NONE;
    loop.end = token_at(state, end)->line;
    loop.loose_end = !is(state, end, "}");
    PX_APPEND(state->compiled, state->unit, loop, loop);
}

static uint32_t name_at(const outline *state, size_t index) {
    const px_token *token = token_at(state, index);
    return token->kind == PX_TOKEN_WORD ? px_compiled_name(state->compiled, token->text, token->length)
                                        : PX_NONE;
}

/* From the end of f<int> to f. */
static size_t before_template(const outline *state, size_t index) {
    size_t open = 0, steps = 0;
    for (; steps++ < (size_t)4 * DEEPEST && (open || is(state, index, ">")); index--)
        open += (size_t)is(state, index, ">") - (size_t)is(state, index, "<");
    return index;
}

/* What has been seen of a declaration outside any function. */
typedef struct head {
    size_t first, name, scope; /* tokens; PX_NONE if there is none */
    bool settled;              /* what follows cannot be the name */
    bool scoped;               /* nor the scope */
} head;

static bool is_specifier(const outline *state, size_t index) {
    static const char *const words[] = {"__attribute__", "decltype", "noexcept",
                                        "throw",         "alignas",  "requires"};
    for (size_t i = 0; i < PX_COUNT(words); i++)
        if (is(state, index, words[i]))
            return true;
    return false;
}

/* The scope is the last name in "namespace a::b" and in "class EXPORT A<int> final : B". */
static void read_scope(const outline *state, head *seen, size_t index) {
    seen->scoped |= is(state, index, ":") || is(state, index, "<");
    if (seen->scope != PX_NONE && !seen->scoped && token_at(state, index)->kind == PX_TOKEN_WORD &&
        !is(state, index, "final") && !is_specifier(state, index))
        seen->scope = index;
}

static void read_head(const outline *state, head *seen, size_t index) {
    read_scope(state, seen, index);
    if (is(state, index, "namespace") || is(state, index, "class") || is(state, index, "struct"))
        *seen = seen->settled ? *seen : (head){seen->first, PX_NONE, index + 1, false, false};
    else if (is(state, index, "operator"))
        *seen = (head){seen->first, index, PX_NONE, true, true};
    else if (is(state, index, ":") && seen->name != PX_NONE)
        seen->settled = true;
    else if (is(state, index, "(") && !seen->settled && !is_specifier(state, index - 1))
        seen->name = before_template(state, index - 1);
}

static void add_procedure(const outline *state, const head *seen, size_t body, uint32_t scope) {
    if (is(state, seen->name - 1, "::"))
        scope = name_at(state, before_template(state, seen->name - 2));
    px_procedure procedure = {name_at(state, seen->name), scope, token_at(state, seen->first)->line,
                              token_at(state, token_at(state, body)->last)->line, false};
    if (procedure.name != PX_NONE)
        PX_APPEND(state->compiled, state->unit, procedure, procedure);
}

/* As in A::A() : x{1}, y{2} { ... } */
static bool initialises_member(const outline *state, size_t brace) {
    return is(state, past(state, brace), ",") || is(state, past(state, brace), "{");
}

static void find_procedures(const outline *state, size_t first, size_t end, uint32_t scope, unsigned depth) {
    head seen = {first, PX_NONE, PX_NONE, false, false};
    for (size_t i = first; i < end && depth < DEEPEST; i = past(state, i)) {
        bool body = is(state, i, "{") && !initialises_member(state, i);
        if (body && seen.name != PX_NONE)
            add_procedure(state, &seen, i, scope);
        else if (body)
            find_procedures(state, i + 1, past(state, i) - 1, name_at(state, seen.scope), depth + 1);
        if (body || is(state, i, ";"))
            seen = (head){past(state, i), PX_NONE, PX_NONE, false, false};
        else
            read_head(state, &seen, i);
    }
}

/* At the parenthesis of f(x) or f<8>(x). */
static void note_call(const outline *state, size_t index) {
    size_t name = before_template(state, index - 1);
    const px_token *token = token_at(state, name);
    if (token->kind == PX_TOKEN_WORD && !is(state, name - 1, "void"))
        px_note_call(state->compiled, state->unit, token->line, token->text);
}

void px_outline_c(px_compiled *compiled, px_unit *unit) {
    outline state = {compiled, unit, {0}};
    compiled->failed |= !px_tokenise_c(unit, &state.tokens);
    for (size_t i = 0; i < state.tokens.count && !compiled->failed; i++) {
        const px_token *token = &state.tokens.items[i];
        if (token->kind == PX_TOKEN_WORD && starts_loop(&state, i))
            add_loop(&state, i);
        else if (token->kind == '(')
            note_call(&state, i);
    }
    if (state.tokens.balanced && !compiled->failed)
        find_procedures(&state, 0, state.tokens.count, PX_NONE, 0);
    free(state.tokens.items);
}
