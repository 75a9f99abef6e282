#include "expr/compile.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

/* One with the operation PX_OP_INPUT is the caller's. That of one argument, abs, is applied to x and -x. */
static const struct {
    const char *name;
    int arguments;
    px_op op;
    px_source_kind kind;
} functions[] = {{"min", 2, PX_OP_MIN, PX_A_NAME},      {"max", 2, PX_OP_MAX, PX_A_NAME},
                 {"abs", 1, PX_OP_MAX, PX_A_NAME},      {"either", 2, PX_OP_INPUT, PX_EITHER},
                 {"share", 1, PX_OP_INPUT, PX_SHARE},   {"rate", 1, PX_OP_INPUT, PX_RATE},
                 {"median", 1, PX_OP_INPUT, PX_MEDIAN}, {"largest", 1, PX_OP_INPUT, PX_LARGEST_OF},
                 {"remote", 1, PX_OP_INPUT, PX_REMOTE}};

static proffx_status refuse_call(const px_translator *compiler, const px_node *node, const char *why) {
    return px_fail(compiler->error, PROFFX_ERROR_QUERY, "in the formula of '%s', %.60s() %s", compiler->owner,
                   node->name, why);
}

static proffx_status operate(const px_translator *compiler, const px_node *node, px_op op, uint32_t *step) {
    px_program *program = compiler->program;
    uint32_t left = 0, right = 0;
    PX_TRY(compiler->operand(compiler->context, node->left, &left));
    if (node->right != PX_NONE)
        PX_TRY(compiler->operand(compiler->context, node->right, &right));
    else
        right = px_program_apply(program, PX_OP_SUBTRACT, px_program_integer(program, 0), left);
    *step = px_program_apply(program, op, left, right);
    return PROFFX_OK;
}

static proffx_status call(const px_translator *compiler, const px_node *node, uint32_t *step) {
    size_t which = 0;
    while (which < PX_COUNT(functions) && !px_text_equal_nocase(node->name, functions[which].name))
        which++;
    if (which == PX_COUNT(functions))
        return refuse_call(
            compiler, node,
            "is unknown; there are share, rate, min, max, abs, median, largest, remote and either");
    if ((functions[which].arguments == 2) != (node->right != PX_NONE))
        return refuse_call(compiler, node,
                           node->right == PX_NONE ? "takes two arguments" : "takes one argument");
    return functions[which].op == PX_OP_INPUT
               ? compiler->source(compiler->context, node, functions[which].kind, step)
               : operate(compiler, node, functions[which].op, step);
}

proffx_status px_compile_node(const px_translator *compiler, uint32_t id, uint32_t *step) {
    const px_node *node = &compiler->formula->nodes[id];
    if (node->kind == PX_NODE_NAME)
        return compiler->source(compiler->context, node, PX_A_NAME, step);
    if (node->kind == PX_NODE_CALL)
        return call(compiler, node, step);
    if (node->kind == PX_NODE_OPERATOR)
        return operate(compiler, node, (px_op)(PX_OP_ADD + strcspn("+-*/", (char[]){node->symbol, 0})), step);
    *step = node->kind == PX_NODE_INTEGER ? px_program_integer(compiler->program, node->integer)
                                          : px_program_real(compiler->program, node->real);
    return PROFFX_OK;
}
