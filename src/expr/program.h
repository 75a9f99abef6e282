/* Formulas compiled to one list of steps, in which equal steps are shared.
 * Whole numbers stay exact, in 128 bits, until a division or a real meets them. */
#ifndef PX_PROGRAM_H
#define PX_PROGRAM_H

#include "base/error.h"
#include "base/map.h"
#include "base/missing.h"
#include "base/number.h"

typedef enum px_op {
    PX_OP_INTEGER,
    PX_OP_REAL,
    PX_OP_MISSING, /* `a` is the reason */
    PX_OP_INPUT,   /* the caller fills it; `a` and `b` are the caller's */
    PX_OP_TO_REAL,
    PX_OP_ADD,
    PX_OP_SUBTRACT,
    PX_OP_MULTIPLY,
    PX_OP_DIVIDE,
    PX_OP_MIN,
    PX_OP_MAX,
    PX_OP_EITHER, /* of reals: `a`, or `b` where that is missing */
    PX_OP_LIST,   /* no value: the real `a`, then the list `b` or PX_NONE */
    PX_OP_MEDIAN  /* of the values of the list `a` that are not missing */
} px_op;

typedef struct px_step {
    px_op op;
    uint32_t a, b; /* earlier steps, or the bits of a literal */
    bool real;
    bool may_be_negative;
} px_step;

/* A zeroed program is empty. After a failure `status` stays set and every call gives step 0. */
typedef struct px_program {
    px_step *steps;
    size_t count, capacity;
    px_map index;
    proffx_status status; /* PROFFX_ERROR_MEMORY, or PROFFX_ERROR_LIMIT past PX_MAX_STEPS */
} px_program;

uint32_t px_program_integer(px_program *program, uint64_t value);
uint32_t px_program_real(px_program *program, double value);
uint32_t px_program_missing(px_program *program, px_missing reason, bool real);
uint32_t px_program_input(px_program *program, uint32_t a, uint32_t b, bool real);
uint32_t px_program_to_real(px_program *program, uint32_t step);
uint32_t px_program_apply(px_program *program, px_op op, uint32_t a, uint32_t b);
/* At most PX_MAX_RUNS steps. */
uint32_t px_program_median(px_program *program, const uint32_t *steps, size_t count);
/* The steps that a step reads; returns how many. */
int px_step_operands(const px_step *step, uint32_t *operands);
void px_program_clear(px_program *program);

/* Extends `live` to all that the marked steps read. */
void px_program_mark_live(const px_program *program, bool *live);

#endif
