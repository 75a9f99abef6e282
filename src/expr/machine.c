#include "expr/machine.h"

#include "base/limits.h"
#include "base/memory.h"

#include <math.h>
#include <string.h>

typedef struct allocation {
    uint32_t *register_of, *idle;
    uint32_t idle_count, count;
} allocation;

static void reserve(allocation *state, uint32_t step) {
    if (state->register_of[step] == PX_NONE)
        state->register_of[step] = state->idle_count ? state->idle[--state->idle_count] : state->count++;
}

static void reserve_operands(allocation *state, const px_program *program, const px_step *step) {
    uint32_t operands[2];
    if (step->op != PX_OP_MEDIAN)
        for (int i = px_step_operands(step, operands); i--;)
            reserve(state, operands[i]);
    else
        for (uint32_t link = step->a; link != PX_NONE; link = program->steps[link].b)
            reserve(state, program->steps[link].a);
}

/* Backwards: a value takes a register at its last reader, and gives it up at the step that makes it. */
static void allocate(allocation *state, const px_program *program, const bool *results) {
    memset(state->register_of, 0xff, program->count * sizeof *state->register_of);
    for (uint32_t step = 0; step < program->count; step++)
        if (results[step])
            reserve(state, step);
    for (size_t step = program->count; step--;) {
        if (state->register_of[step] == PX_NONE)
            continue;
        reserve_operands(state, program, &program->steps[step]);
        state->idle[state->idle_count++] = state->register_of[step];
    }
}

uint32_t *px_allot_registers(const px_program *program, const bool *results, uint32_t *count) {
    allocation state = {px_array(program->count, sizeof(uint32_t)),
                        px_array(program->count, sizeof(uint32_t)), 0, 0};
    bool sound = state.register_of && state.idle;
    if (sound)
        allocate(&state, program, results);
    free(state.idle);
    free(sound ? NULL : state.register_of);
    *count = state.count;
    return sound ? state.register_of : NULL;
}

bool px_machine_init(px_machine *machine, const px_program *program, const bool *results) {
    uint32_t count;
    *machine = (px_machine){program, px_allot_registers(program, results, &count), NULL};
    machine->registers = machine->register_of ? px_array(count, sizeof *machine->registers) : NULL;
    return machine->registers != NULL;
}

void px_machine_clear(px_machine *machine) {
    free(machine->register_of);
    free(machine->registers);
}

#define EACH_ROW for (size_t i = 0; i < rows; i++)

/* Only the bits of 0 give a sign when 1 is taken from them, and looking for that vectorises. */
static bool has_zero(size_t rows, const double *values) {
    uint64_t seen = 0, bits;
    EACH_ROW {
        memcpy(&bits, &values[i], sizeof bits);
        seen |= (bits & INT64_MAX) - 1;
    }
    return seen >> 63;
}

static void divide(size_t rows, const double *a, const double *b, px_register *restrict out) {
    if (!has_zero(rows, b)) {
        EACH_ROW out->reals[i] = a[i] / b[i];
        return;
    }
    EACH_ROW {
        out->reals[i] = a[i] / (b[i] == 0 ? 1 : b[i]);
        out->missing[i] |= b[i] == 0 && !out->missing[i] ? PX_MISSING_ZERO_DIVISOR : 0;
    }
}

/* Only a value of 2^513 or more has both top bits of its exponent set, and looking for those vectorises. */
static void mark_overflow(size_t rows, px_register *restrict out) {
    uint64_t seen = 0, bits;
    EACH_ROW {
        memcpy(&bits, &out->reals[i], sizeof bits);
        seen |= bits & bits << 1;
    }
    if (seen >> 62 & 1)
        EACH_ROW out->missing[i] |=
            fabs(out->reals[i]) <= 1.7e308 || out->missing[i] ? 0 : PX_MISSING_OVERFLOW;
}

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
        divide(rows, a, b, out);
    mark_overflow(rows, out);
}

static const px_i128 integer_bound = (px_i128)1 << 125;

/* Values are kept within the bound, so that a sum of two cannot overflow. Their high halves mostly show that.
 */
static void mark_large(size_t rows, px_register *restrict out) {
    uint64_t seen = 0;
    EACH_ROW seen |= (uint64_t)((px_u128)out->integers[i] >> 64) + 1;
    if (seen <= 1)
        return;
    EACH_ROW {
        bool fits = out->integers[i] < integer_bound && out->integers[i] > -integer_bound;
        out->integers[i] = fits ? out->integers[i] : 0;
        out->missing[i] |= fits ? 0 : PX_MISSING_OVERFLOW;
    }
}

static inline px_i128 product(px_i128 a, px_i128 b) {
    if ((px_u128)(a | b) >> 62 == 0)
        return (px_i128)((px_u128)(uint64_t)a * (uint64_t)b);
    return fabs(px_to_double(a) * px_to_double(b)) < 0x1p125 ? a * b : integer_bound;
}

static void apply_to_integers(px_op op, size_t rows, const px_i128 *a, const px_i128 *b,
                              px_register *restrict out) {
    if (op == PX_OP_ADD)
        EACH_ROW out->integers[i] = a[i] + b[i];
    else if (op == PX_OP_SUBTRACT)
        EACH_ROW out->integers[i] = a[i] - b[i];
    else if (op == PX_OP_MIN || op == PX_OP_MAX)
        EACH_ROW out->integers[i] = (a[i] < b[i]) == (op == PX_OP_MIN) ? a[i] : b[i];
    else
        EACH_ROW out->integers[i] = product(a[i], b[i]);
    mark_large(rows, out);
}

enum { STRIP = 16 };

/* Adds a value to each row's `count` sorted ones, without a branch. A missing value sorts last. */
static void insert(double sorted[][STRIP], size_t count, const px_register *item, size_t first, size_t rows) {
    double carried[STRIP] = {0};
    EACH_ROW carried[i] = item->missing[first + i] ? INFINITY : item->reals[first + i];
    for (size_t place = 0; place < count; place++) {
        for (size_t i = 0; i < STRIP; i++) {
            double here = sorted[place][i];
            sorted[place][i] = here < carried[i] ? here : carried[i];
            carried[i] = here > carried[i] ? here : carried[i];
        }
    }
    memcpy(sorted[count], carried, sizeof carried);
}

static void take_strip_median(const px_machine *machine, uint32_t list, size_t first, size_t rows,
                              px_register *out) {
    double sorted[PX_MAX_RUNS][STRIP];
    uint8_t reasons[STRIP] = {0};
    size_t known[STRIP] = {0}, count = 0;
    for (uint32_t link = list; link != PX_NONE; link = machine->program->steps[link].b) {
        const px_register *item = px_machine_value(machine, machine->program->steps[link].a);
        insert(sorted, count++, item, first, rows);
        EACH_ROW {
            reasons[i] |= item->missing[first + i];
            known[i] += !item->missing[first + i];
        }
    }
    EACH_ROW {
        out->reals[first + i] =
            known[i] ? sorted[(known[i] - 1) / 2][i] / 2 + sorted[known[i] / 2][i] / 2 : 0;
        out->missing[first + i] = known[i] ? 0 : reasons[i];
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

/* Below 2^52 a whole number is the low bits of a double, which vectorises where a conversion does not. */
static void convert(size_t rows, const px_i128 *integers, px_register *restrict out) {
    uint64_t large = 0;
    EACH_ROW {
        uint64_t halves[2], bits;
        memcpy(halves, &integers[i], sizeof halves);
        uint64_t low = halves[__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__];
        large |= low >> 52 | halves[__BYTE_ORDER__ != __ORDER_BIG_ENDIAN__];
        bits = low | 0x4330000000000000u;
        double shifted;
        memcpy(&shifted, &bits, sizeof shifted);
        out->reals[i] = shifted - 0x1p52;
    }
    if (large)
        EACH_ROW out->reals[i] = px_to_double(integers[i]);
}

static void apply(const px_step *step, size_t rows, const px_machine *machine, px_register *restrict out) {
    const px_register *a = px_machine_value(machine, step->a);
    if (step->op == PX_OP_TO_REAL) {
        memcpy(out->missing, a->missing, rows);
        convert(rows, a->integers, out);
        return;
    }
    const px_register *b = px_machine_value(machine, step->b);
    if (step->op == PX_OP_EITHER) {
        EACH_ROW out->missing[i] = a->missing[i] ? b->missing[i] : 0;
        EACH_ROW out->reals[i] = a->missing[i] ? b->reals[i] : a->reals[i];
        return;
    }
    EACH_ROW out->missing[i] = a->missing[i] | b->missing[i];
    if (step->real)
        apply_to_reals(step->op, rows, a->reals, b->reals, out);
    else
        apply_to_integers(step->op, rows, a->integers, b->integers, out);
}

void px_machine_run(const px_machine *machine, size_t rows, px_input_fn input, void *context) {
    for (uint32_t s = 0; s < machine->program->count; s++) {
        const px_step *step = &machine->program->steps[s];
        if (machine->register_of[s] == PX_NONE)
            continue;
        px_register *out = px_machine_value(machine, s);
        if (step->op == PX_OP_INPUT)
            input(context, step, rows, out);
        else if (step->op < PX_OP_INPUT)
            fill_literal(step, rows, out);
        else if (step->op != PX_OP_MEDIAN)
            apply(step, rows, machine, out);
        else
            for (size_t first = 0; first < rows; first += STRIP)
                take_strip_median(machine, step->a, first, PX_MIN(rows - first, STRIP), out);
    }
}
