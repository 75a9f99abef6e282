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

#define EACH_ROW for (size_t i = 0; i < rows; i++)

static void apply_to_reals(px_op op, size_t rows, const double *a, const double *b,
                           px_register *restrict out) {
    if (op == PX_OP_ADD)
        EACH_ROW out->reals[i] = a[i] + b[i];
    else if (op == PX_OP_SUBTRACT)
        EACH_ROW out->reals[i] = a[i] - b[i];
    else if (op == PX_OP_MULTIPLY)
        EACH_ROW out->reals[i] = a[i] * b[i];
    else if (op == PX_OP_MIN)
        EACH_ROW out->reals[i] = PX_MIN(a[i], b[i]);
    else if (op == PX_OP_MAX)
        EACH_ROW out->reals[i] = PX_MAX(a[i], b[i]);
    else
        EACH_ROW {
            out->reals[i] = a[i] / (b[i] == 0 ? 1 : b[i]);
            out->missing[i] |= b[i] == 0 && !out->missing[i] ? PX_MISSING_ZERO_DIVISOR : 0;
        }
    EACH_ROW out->missing[i] |= fabs(out->reals[i]) <= 1.7e308 || out->missing[i] ? 0 : PX_MISSING_OVERFLOW;
}

/* Values are kept within 2^126, so that a sum of two cannot overflow. */
static void apply_to_integers(px_op op, size_t rows, const px_i128 *a, const px_i128 *b,
                              px_register *restrict out) {
    const px_i128 bound = (px_i128)1 << 125;
    EACH_ROW {
        px_i128 value = bound;
        if (op == PX_OP_ADD)
            value = a[i] + b[i];
        else if (op == PX_OP_SUBTRACT)
            value = a[i] - b[i];
        else if (op == PX_OP_MIN || op == PX_OP_MAX)
            value = (a[i] < b[i]) == (op == PX_OP_MIN) ? a[i] : b[i];
        else if (fabs(px_to_double(a[i]) * px_to_double(b[i])) < 0x1p125)
            value = a[i] * b[i];
        bool fits = value < bound && value > -bound;
        out->integers[i] = fits ? value : 0;
        out->missing[i] |= fits ? 0 : PX_MISSING_OVERFLOW;
    }
}

static void take_median(const px_program *program, uint32_t list, size_t rows, const px_register *registers,
                        px_register *out) {
    double sorted[PX_MAX_RUNS];
    EACH_ROW {
        size_t count = 0;
        uint8_t reasons = 0;
        for (uint32_t link = list; link != PX_NONE; link = program->steps[link].b) {
            const px_register *item = &registers[program->steps[link].a];
            reasons |= item->missing[i];
            if (item->missing[i])
                continue;
            size_t at = count++;
            for (; at && sorted[at - 1] > item->reals[i]; at--)
                sorted[at] = sorted[at - 1];
            sorted[at] = item->reals[i];
        }
        out->reals[i] = count ? sorted[(count - 1) / 2] / 2 + sorted[count / 2] / 2 : 0;
        out->missing[i] = count ? 0 : reasons;
    }
}

static void fill_literal(const px_step *step, size_t rows, px_register *out) {
    uint64_t bits = step->op == PX_OP_MISSING ? 0 : px_pair(step->a, step->b);
    memset(out->missing, step->op == PX_OP_MISSING ? (int)step->a : 0, rows);
    if (step->real)
        EACH_ROW memcpy(&out->reals[i], &bits, sizeof bits);
    else
        EACH_ROW out->integers[i] = bits;
}

static void apply(const px_step *step, size_t rows, const px_register *registers, px_register *restrict out) {
    const px_register *a = &registers[step->a];
    if (step->op == PX_OP_TO_REAL) {
        memcpy(out->missing, a->missing, rows);
        EACH_ROW out->reals[i] = px_to_double(a->integers[i]);
        return;
    }
    const px_register *b = &registers[step->b];
    EACH_ROW out->missing[i] = a->missing[i] | b->missing[i];
    if (step->real)
        apply_to_reals(step->op, rows, a->reals, b->reals, out);
    else
        apply_to_integers(step->op, rows, a->integers, b->integers, out);
}

void px_program_evaluate(const px_program *program, const bool *live, size_t rows, px_input_fn input,
                         void *context, px_register *registers) {
    for (size_t s = 0; s < program->count; s++) {
        const px_step *step = &program->steps[s];
        if (!live[s] || step->op == PX_OP_LIST)
            continue;
        if (step->op == PX_OP_INPUT)
            input(context, step, rows, &registers[s]);
        else if (step->op < PX_OP_INPUT)
            fill_literal(step, rows, &registers[s]);
        else if (step->op == PX_OP_MEDIAN)
            take_median(program, step->a, rows, registers, &registers[s]);
        else
            apply(step, rows, registers, &registers[s]);
    }
}
