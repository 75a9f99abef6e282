/* The syntax of formulas: numbers, names, NAME@RUN, + - * /, parentheses and function calls. */
#ifndef PX_FORMULA_H
#define PX_FORMULA_H

#include "base/strings.h"

typedef enum px_node_kind {
    PX_NODE_INTEGER,
    PX_NODE_REAL,
    PX_NODE_NAME,
    PX_NODE_CALL,
    PX_NODE_OPERATOR /* a negation is 0 - x */
} px_node_kind;

typedef struct px_node {
    px_node_kind kind;
    char symbol;          /* of an operator */
    const char *name;     /* of a name or function */
    uint32_t run;         /* after @, or 0 */
    uint32_t start, end;  /* where a name or a call stands in the text */
    uint32_t left, right; /* operands or arguments; PX_NONE where there is none */
    uint64_t integer;
    double real;
} px_node;

/* Operands come before the nodes that use them, so the root is last. */
typedef struct px_formula {
    px_node *nodes;
    size_t count, capacity;
    px_strings names;
} px_formula;

/* `owner` names the formula in messages. Clear the formula even after a failure. */
proffx_status px_formula_parse(px_formula *formula, const char *text, const char *owner, proffx_error *error);
void px_formula_clear(px_formula *formula);

/* True if a formula would read the text as one name. */
bool px_formula_is_name(const char *text);

#endif
