#include "expr/formula.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

#include <string.h>

typedef struct parser {
    px_formula *formula;
    const char *text, *at, *owner;
    int depth;
    proffx_error *error;
} parser;

static size_t word_length(const char *text) {
    return strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.");
}

/* Events such as 0endop and 0x80c0 start with a digit, so a word is a number only if all of it is one. */
static size_t number_length(const char *text, double *value) {
    size_t length = word_length(text);
    if (length && px_lower(text[length - 1]) == 'e' && (text[length] == '-' || text[length] == '+'))
        length += 1 + word_length(text + length + 1);
    return px_parse_real(text, length, value) ? length : 0;
}

bool px_formula_is_name(const char *text) {
    double value;
    return text[0] && text[0] != '.' && text[word_length(text)] == '\0' && !number_length(text, &value);
}

static proffx_status syntax_error(const parser *state, const char *expected) {
    return px_fail(state->error, PROFFX_ERROR_QUERY,
                   "syntax error in the formula of '%.80s', at character %td of '%.300s': expected %s",
                   state->owner, state->at - state->text + 1, state->text, expected);
}

static char peek(parser *state) {
    state->at += strspn(state->at, " \t\r\n");
    return *state->at;
}

static bool accept(parser *state, char wanted) {
    bool found = peek(state) == wanted;
    state->at += found;
    return found;
}

static proffx_status add(parser *state, px_node node, uint32_t *id) {
    px_formula *formula = state->formula;
    if (!PX_RESERVE(formula->nodes, formula->capacity, formula->count + 1))
        return px_no_memory(state->error);
    *id = (uint32_t)formula->count;
    formula->nodes[formula->count++] = node;
    return PROFFX_OK;
}

static proffx_status parse_sum(parser *state, uint32_t *id);

static proffx_status parse_word(parser *state, px_node *node) {
    size_t length = word_length(state->at);
    if (length == 0 || *state->at == '.')
        return syntax_error(state, "a number, a name or '('");
    uint32_t name = px_strings_add(&state->formula->names, state->at, length);
    if (name == PX_NONE)
        return px_no_memory(state->error);
    node->name = state->formula->names.items[name].text;
    state->at += length;
    if (accept(state, '(')) {
        node->kind = PX_NODE_CALL;
        PX_TRY(parse_sum(state, &node->left));
        if (accept(state, ','))
            PX_TRY(parse_sum(state, &node->right));
        return accept(state, ')') ? PROFFX_OK : syntax_error(state, "an operator or ')'");
    }
    node->kind = PX_NODE_NAME;
    if (!accept(state, '@'))
        return PROFFX_OK;
    uint64_t run;
    length = word_length(state->at);
    if (px_parse_count(state->at, length, &run) || run == 0 || run > PX_MAX_ID)
        return syntax_error(state, "a run number, from 1, after '@'");
    node->run = (uint32_t)run;
    state->at += length;
    return PROFFX_OK;
}

static proffx_status parse_operand(parser *state, uint32_t *id) {
    px_node node = {.left = PX_NONE, .right = PX_NONE};
    bool negative = false;
    while (peek(state) == '-' || peek(state) == '+')
        negative ^= *state->at++ == '-';
    size_t length = number_length(state->at, &node.real);
    if (accept(state, '(')) {
        PX_TRY(parse_sum(state, id));
        if (!accept(state, ')'))
            return syntax_error(state, "an operator or ')'");
    } else if (length) {
        node.kind = px_parse_count(state->at, length, &node.integer) ? PX_NODE_REAL : PX_NODE_INTEGER;
        state->at += length;
        PX_TRY(add(state, node, id));
    } else {
        node.start = (uint32_t)(state->at - state->text);
        PX_TRY(parse_word(state, &node));
        node.end = (uint32_t)(state->at - state->text);
        PX_TRY(add(state, node, id));
    }
    if (!negative)
        return PROFFX_OK;
    node = (px_node){.kind = PX_NODE_OPERATOR, .symbol = '-', .right = *id};
    PX_TRY(add(state, (px_node){.kind = PX_NODE_INTEGER, .left = PX_NONE, .right = PX_NONE}, &node.left));
    return add(state, node, id);
}

static proffx_status parse_chain(parser *state, const char *symbols,
                                 proffx_status (*parse)(parser *, uint32_t *), uint32_t *id) {
    PX_TRY(parse(state, id));
    while (peek(state) && strchr(symbols, *state->at)) {
        px_node node = {.kind = PX_NODE_OPERATOR, .symbol = *state->at++, .left = *id};
        PX_TRY(parse(state, &node.right));
        PX_TRY(add(state, node, id));
    }
    return PROFFX_OK;
}

static proffx_status parse_product(parser *state, uint32_t *id) {
    return parse_chain(state, "*/", parse_operand, id);
}

static proffx_status parse_sum(parser *state, uint32_t *id) {
    if (state->depth++ > PX_MAX_NESTING)
        return px_fail(
            state->error, PROFFX_ERROR_LIMIT,
            "the formula of '%.80s' nests deeper than the limit of %d; split it into several metrics",
            state->owner, PX_MAX_NESTING);
    PX_TRY(parse_chain(state, "+-", parse_product, id));
    state->depth--;
    return PROFFX_OK;
}

proffx_status px_formula_parse(px_formula *formula, const char *text, const char *owner,
                               proffx_error *error) {
    parser state = {formula, text, text, owner, 0, error};
    uint32_t root;
    *formula = (px_formula){0};
    if (strlen(text) > PX_MAX_FORMULA)
        return px_fail(
            error, PROFFX_ERROR_LIMIT,
            "the formula of '%.80s' is longer than the limit of %d bytes; split it into several metrics",
            owner, PX_MAX_FORMULA);
    PX_TRY(parse_sum(&state, &root));
    return peek(&state) ? syntax_error(&state, "an operator") : PROFFX_OK;
}

void px_formula_clear(px_formula *formula) {
    free(formula->nodes);
    px_strings_clear(&formula->names);
    *formula = (px_formula){0};
}
