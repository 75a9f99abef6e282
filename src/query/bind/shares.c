/* Each step of the program gets a kind of quantity from those of its operands, as in a check of units.
 *
 *     sleep_cycle                      cycles: the cycle accounting is made of that event
 *     share(sleep_cycle)               a fraction of all cycles, scale 1
 *     100 * share(sleep_cycle)         a percentage, since the scale has reached 100
 *     (wait_store + wait_fetch) / 2    still one
 *     100 * wait_store / wait_fetch    none of these
 */
#include "query/bind/shares.h"

#include "base/memory.h"

#include <string.h>

typedef enum kind { OTHER, NUMBER, SOME_CYCLES, ALL_CYCLES, FRACTION, PERCENTAGE } kind;

typedef struct px_quantity {
    kind kind;
    double scale; /* a number's value; else what the quantity has been multiplied by */
} px_quantity;

static const px_quantity other = {OTHER, 1};

static bool names_event(const px_catalog *catalog, const px_symbol *metric, const px_symbol *event) {
    for (size_t i = 0; metric && i < metric->formula.count; i++)
        if (metric->formula.nodes[i].kind == PX_NODE_NAME &&
            px_catalog_find(catalog, metric->formula.nodes[i].name) == event)
            return true;
    return false;
}

/* One bucket of SPARC64 subtracts the instructions, which are no cycles by themselves. */
static bool counts_cycles(const px_catalog *catalog, const px_symbol *event) {
    for (size_t i = 0; i < catalog->count; i++)
        if (catalog->symbols[i].traits.bucket_of && names_event(catalog, &catalog->symbols[i], event))
            return !names_event(catalog, px_catalog_find(catalog, "instructions"), event);
    return false;
}

static px_quantity of_input(const proffx_profile *profile, px_input_spec spec) {
    if (spec.part != PX_PART_COUNTERS || spec.reduction != PX_SUM || spec.column <= PX_CALLS_COLUMN ||
        spec.run >= profile->run_count)
        return other;
    const px_run *run = &profile->runs[spec.run];
    if (spec.column == run->input.header.cycles_column)
        return (px_quantity){ALL_CYCLES, 1};
    return counts_cycles(&profile->catalog, &profile->catalog.symbols[run->symbols[spec.column]])
               ? (px_quantity){SOME_CYCLES, 1}
               : other;
}

static bool is_cycles(px_quantity a) {
    return a.kind == SOME_CYCLES || a.kind == ALL_CYCLES;
}

/* A percentage that is divided by 100 is a fraction again. */
static px_quantity scaled(px_quantity a, double factor) {
    a.scale *= factor;
    if (a.kind == FRACTION && a.scale == 100)
        a.kind = PERCENTAGE;
    else if (a.kind == PERCENTAGE && a.scale == 1)
        a.kind = FRACTION;
    return a;
}

/* Sums, differences, and choices between the two. */
static px_quantity of_terms(px_op op, px_quantity a, px_quantity b) {
    if (a.kind == NUMBER && b.kind == NUMBER)
        return op == PX_OP_ADD || op == PX_OP_SUBTRACT
                   ? (px_quantity){NUMBER, op == PX_OP_ADD ? a.scale + b.scale : a.scale - b.scale}
                   : other;
    if (a.kind == NUMBER || b.kind == NUMBER)
        return a.kind == NUMBER ? b : a;
    if (is_cycles(a) && is_cycles(b) && op == PX_OP_LIST)
        return a;
    if (is_cycles(a) && ((is_cycles(b) && a.scale == b.scale) || op == PX_OP_SUBTRACT))
        return (px_quantity){SOME_CYCLES, a.scale};
    return a.kind == b.kind && (a.kind == PERCENTAGE || a.scale == b.scale) ? a : other;
}

static px_quantity of_product(px_quantity a, px_quantity b) {
    return a.kind == NUMBER ? scaled(b, a.scale) : b.kind == NUMBER ? scaled(a, b.scale) : other;
}

static px_quantity of_quotient(px_quantity a, px_quantity b) {
    if (b.kind == NUMBER && b.scale != 0)
        return scaled(a, 1 / b.scale);
    if (b.kind == ALL_CYCLES && b.scale != 0 && is_cycles(a))
        return scaled((px_quantity){FRACTION, 1}, a.scale / b.scale);
    return other;
}

static px_quantity of_literal(const px_step *step) {
    uint64_t bits = px_pair(step->a, step->b);
    double real;
    memcpy(&real, &bits, sizeof real);
    return (px_quantity){NUMBER, step->op == PX_OP_REAL ? real : (double)bits};
}

static px_quantity of_step(const px_binder *binder, const px_step *step) {
    uint32_t operands[2];
    int count = px_step_operands(step, operands);
    if (step->op == PX_OP_INPUT)
        return of_input(binder->profile, px_input_spec_of(step));
    if (count == 0)
        return step->op == PX_OP_MISSING ? other : of_literal(step);
    px_quantity a = binder->quantities[operands[0]], b = binder->quantities[operands[count - 1]];
    return count == 1                   ? a
           : step->op == PX_OP_MULTIPLY ? of_product(a, b)
           : step->op == PX_OP_DIVIDE   ? of_quotient(a, b)
                                        : of_terms(step->op, a, b);
}

proffx_status px_is_cycle_share(px_binder *binder, const px_output *output, bool *share) {
    const px_symbol *symbol = output->symbol;
    *share = symbol && symbol->traits.cycle_share;
    if (!symbol || !symbol->from_user || (*output->unit && strcmp(output->unit, "%") != 0))
        return PROFFX_OK;
    PX_TRY(px_bind_status(binder));
    if (!PX_RESERVE(binder->quantities, binder->quantity_capacity, binder->program.count))
        return px_no_memory(binder->error);
    for (size_t *done = &binder->quantity_count; *done < binder->program.count; ++*done)
        binder->quantities[*done] = of_step(binder, &binder->program.steps[*done]);
    *share = binder->quantities[output->step].kind == PERCENTAGE;
    return PROFFX_OK;
}
