#include "expr/program.h"

#include "base/limits.h"
#include "base/memory.h"

#include <math.h>
#include <string.h>

static uint32_t add_step(px_program *program, px_step step) {
    if (program->status != PROFFX_OK)
        return 0;
    uint64_t key = px_mix(px_pair(step.a, step.b)) + ((uint64_t)step.op << 32);
    for (uint32_t id; (id = px_map_get(&program->index, key)) != PX_NONE; key++) {
        const px_step *known = &program->steps[id];
        if (known->op == step.op && known->a == step.a && known->b == step.b && known->real == step.real)
            return id;
    }
    if (program->count == PX_MAX_STEPS)
        program->status = PROFFX_ERROR_LIMIT;
    else if (!PX_RESERVE(program->steps, program->capacity, program->count + 1) ||
             !px_map_put(&program->index, key, (uint32_t)program->count))
        program->status = PROFFX_ERROR_MEMORY;
    if (program->status != PROFFX_OK)
        return 0;
    program->steps[program->count] = step;
    return (uint32_t)program->count++;
}

uint32_t px_program_integer(px_program *program, uint64_t value) {
    return add_step(program,
                    (px_step){PX_OP_INTEGER, (uint32_t)(value >> 32), (uint32_t)value, false, false});
}

uint32_t px_program_real(px_program *program, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return add_step(program, (px_step){PX_OP_REAL, (uint32_t)(bits >> 32), (uint32_t)bits, true, value < 0});
}

uint32_t px_program_missing(px_program *program, px_missing reason, bool real) {
    return add_step(program, (px_step){PX_OP_MISSING, reason, 0, real, false});
}

uint32_t px_program_input(px_program *program, uint32_t a, uint32_t b, bool real) {
    return add_step(program, (px_step){PX_OP_INPUT, a, b, real, false});
}

uint32_t px_program_to_real(px_program *program, uint32_t step) {
    if (program->status != PROFFX_OK || program->steps[step].real)
        return step;
    return add_step(program, (px_step){PX_OP_TO_REAL, step, 0, true, program->steps[step].may_be_negative});
}

uint32_t px_program_apply(px_program *program, px_op op, uint32_t a, uint32_t b) {
    if (program->status != PROFFX_OK)
        return 0;
    px_step step = {op, a, b, op == PX_OP_DIVIDE || program->steps[a].real || program->steps[b].real,
                    op == PX_OP_SUBTRACT || program->steps[a].may_be_negative ||
                        program->steps[b].may_be_negative};
    if (step.real) {
        step.a = px_program_to_real(program, a);
        step.b = px_program_to_real(program, b);
    }
    return add_step(program, step);
}

uint32_t px_program_median(px_program *program, const uint32_t *steps, size_t count) {
    uint32_t list = PX_NONE;
    for (size_t i = 0; i < count; i++)
        list =
            add_step(program, (px_step){PX_OP_LIST, px_program_to_real(program, steps[i]), list, true, true});
    return add_step(program, (px_step){PX_OP_MEDIAN, list, 0, true, true});
}

int px_step_operands(const px_step *step, uint32_t *operands) {
    operands[0] = step->a;
    operands[1] = step->b;
    if (step->op < PX_OP_TO_REAL)
        return 0;
    return step->op == PX_OP_TO_REAL || step->op == PX_OP_MEDIAN || step->b == PX_NONE ? 1 : 2;
}

void px_program_mark_live(const px_program *program, bool *live) {
    uint32_t operands[2];
    for (size_t i = program->count; i--;)
        for (int k = live[i] ? px_step_operands(&program->steps[i], operands) : 0; k--;)
            live[operands[k]] = true;
}

void px_program_clear(px_program *program) {
    free(program->steps);
    px_map_clear(&program->index);
    *program = (px_program){0};
}
