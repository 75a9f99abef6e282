/* What each operator and function of a formula means, for metrics and rules alike. */
#ifndef PX_EXPR_COMPILE_H
#define PX_EXPR_COMPILE_H

#include "expr/formula.h"
#include "expr/program.h"

/* What a node is, if its value comes from outside the formula's arithmetic. */
typedef enum px_source_kind {
    PX_A_NAME,
    PX_EITHER,
    PX_SHARE,
    PX_RATE,
    PX_MEDIAN,
    PX_LARGEST_OF,
    PX_REMOTE
} px_source_kind;

typedef struct px_translator {
    px_program *program;
    const px_formula *formula;
    const char *owner; /* names the formula in messages */
    proffx_error *error;
    void *context;
    /* Compiles an operand, by calling px_compile_node in turn. */
    proffx_status (*operand)(void *context, uint32_t node, uint32_t *step);
    proffx_status (*source)(void *context, const px_node *node, px_source_kind kind, uint32_t *step);
} px_translator;

proffx_status px_compile_node(const px_translator *compiler, uint32_t id, uint32_t *step);

#endif
