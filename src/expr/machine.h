/* Evaluates a program on blocks of rows. One machine belongs to one thread. */
#ifndef PX_MACHINE_H
#define PX_MACHINE_H

#include "expr/program.h"

enum { PX_BLOCK = 128 };

typedef struct px_register {
    union {
        px_i128 integers[PX_BLOCK];
        double reals[PX_BLOCK];
    };
    uint8_t missing[PX_BLOCK]; /* px_missing bits */
} px_register;

typedef void (*px_input_fn)(void *context, const px_step *step, size_t rows, px_register *out);

/* A register is used again once the last step that reads it has run, so that a long program stays in the
 * cache. */
typedef struct px_machine {
    const px_program *program;
    uint32_t *register_of; /* by step; PX_NONE for one that no result needs */
    px_register *registers;
} px_machine;

/* `results` marks the steps whose values are wanted. False when out of memory; clear the machine in any case.
 */
bool px_machine_init(px_machine *machine, const px_program *program, const bool *results);
/* For a machine on registers of the caller's: its `register_of`, to free, and how many it needs. NULL when
 * out of memory. */
uint32_t *px_allot_registers(const px_program *program, const bool *results, uint32_t *count);
void px_machine_clear(px_machine *machine);
/* For up to PX_BLOCK rows. */
void px_machine_run(const px_machine *machine, size_t rows, px_input_fn input, void *context);

static inline px_register *px_machine_value(const px_machine *machine, uint32_t step) {
    return &machine->registers[machine->register_of[step]];
}

static inline double px_to_double(px_i128 value) {
    return value == (int64_t)value ? (double)(int64_t)value : (double)value;
}

#endif
