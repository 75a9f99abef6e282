#include "catalog/reckoning.h"

#include "base/memory.h"
#include "expr/compile.h"

#include <math.h>
#include <stdio.h>

typedef struct translation {
    px_translator compiler;
    px_reckoning *out;
    const char *text;
    px_strings *figures;
    bool optional;
} translation;

static proffx_status operand(void *context, uint32_t node, uint32_t *step) {
    return px_compile_node(&((translation *)context)->compiler, node, step);
}

static proffx_status add_input(translation *state, const char *name, uint32_t *step) {
    uint32_t id = px_strings_add_text(&state->out->inputs, name);
    *step = px_program_input(&state->out->program, id, state->optional, true);
    return id != PX_NONE ? PROFFX_OK : px_no_memory(state->compiler.error);
}

/* It is named after its text, so that equal ones are one figure. */
static proffx_status add_question(translation *state, const px_node *node, uint32_t *step) {
    uint64_t hash = 0;
    char name[32];
    for (uint32_t at = node->start; at < node->end; at++)
        hash = px_mix(hash + (unsigned char)state->text[at]);
    snprintf(name, sizeof name, "rule.%016llx", (unsigned long long)hash);
    if (!px_strings_note(state->figures, "%s=%.*s", name, (int)(node->end - node->start),
                         state->text + node->start))
        return px_no_memory(state->compiler.error);
    return add_input(state, name, step);
}

static proffx_status add_either(translation *state, const px_node *node, uint32_t *step) {
    bool optional = state->optional;
    uint32_t first = 0, second = 0;
    state->optional = true;
    PX_TRY(operand(state, node->left, &first));
    state->optional = optional;
    PX_TRY(operand(state, node->right, &second));
    px_program *program = &state->out->program;
    *step = px_program_apply(program, PX_OP_EITHER, px_program_to_real(program, first), second);
    return PROFFX_OK;
}

static proffx_status source(void *context, const px_node *node, px_source_kind kind, uint32_t *step) {
    translation *state = context;
    if (kind == PX_EITHER)
        return add_either(state, node, step);
    return kind == PX_A_NAME && !node->run ? add_input(state, node->name, step)
                                           : add_question(state, node, step);
}

static bool note_names(const translation *state) {
    const px_formula *formula = state->compiler.formula;
    for (size_t i = 0; i < formula->count; i++)
        if (formula->nodes[i].kind == PX_NODE_NAME &&
            px_strings_add_text(&state->out->names, formula->nodes[i].name) == PX_NONE)
            return false;
    return px_strings_merge(state->figures, &state->out->names);
}

static proffx_status allot_registers(px_reckoning *out, const char *owner, proffx_error *error) {
    bool *results = out->program.status == PROFFX_OK ? px_zeroed(out->program.count, sizeof *results) : NULL;
    uint32_t count = 0;
    if (results) {
        results[out->result] = true;
        out->register_of = px_allot_registers(&out->program, results, &count);
    }
    free(results);
    if (!out->register_of)
        return px_no_memory(error);
    return count <= PX_MOST_REGISTERS
               ? PROFFX_OK
               : px_fail(error, PROFFX_ERROR_LIMIT,
                         "the formula of '%.80s' holds over %d values at once; make terms of its parts",
                         owner, PX_MOST_REGISTERS);
}

static proffx_status translate(translation *state) {
    const px_translator *compiler = &state->compiler;
    px_reckoning *out = state->out;
    PX_TRY(operand(state, (uint32_t)compiler->formula->count - 1, &out->result));
    out->result = px_program_to_real(&out->program, out->result);
    return note_names(state) ? allot_registers(out, compiler->owner, compiler->error)
                             : px_no_memory(compiler->error);
}

proffx_status px_reckoning_compile(px_reckoning *out, const char *text, const char *owner,
                                   px_strings *figures, proffx_error *error) {
    px_formula formula;
    translation state = {
        {&out->program, &formula, owner, error, &state, operand, source}, out, text, figures, false};
    *out = (px_reckoning){0};
    proffx_status status = px_formula_parse(&formula, text, owner, error);
    if (status == PROFFX_OK)
        status = translate(&state);
    px_formula_clear(&formula);
    return status;
}

double px_reckon(const px_reckoning *formula, px_input_fn input, void *context) {
    px_register registers[PX_MOST_REGISTERS];
    px_machine machine = {&formula->program, formula->register_of, registers};
    px_machine_run(&machine, 1, input, context);
    const px_register *result = px_machine_value(&machine, formula->result);
    return result->missing[0] ? NAN : result->reals[0];
}

void px_reckoning_clear(px_reckoning *formula) {
    px_program_clear(&formula->program);
    px_strings_clear(&formula->inputs);
    px_strings_clear(&formula->names);
    free(formula->register_of);
}
