/* Runs take different times, so a sum of counts from two runs has no one time to be divided by. Each step of
 * the program therefore has an origin, which says where the counts below it come from, and the division moves
 * down from the top until it meets a step with a single origin.
 *
 * Take rate(256 * (A + B - C)), where A and B are of run 1, which took 2 s, and C is of run 3, which took 4
 * s:
 *
 *     step               origin   what rate() makes of it
 *     256 * (A + B - C)  mixed    256 has no origin, so it stays: 256 * rate(A + B - C)
 *     (A + B) - C        mixed    both sides are divided: rate(A + B) - rate(C)
 *     A + B              run 1    (A + B) / 2 s
 *     C                  run 3    C / 4 s
 *
 * With A = 10, B = 6 and C = 8 that is 256 * (8 - 2) = 1536. A * C is refused: a division cannot be shared
 * out over a product. A CMG-wide count has an origin of its own, even in the same run, because share() must
 * divide it by the mean cycles of its CMG and not by their sum. */
#include "query/timing.h"

#include "base/memory.h"

proffx_status px_bind_time(px_binder *binder, uint32_t run, px_reduction reduction, uint32_t *step) {
    const px_header *header = px_execution_at(binder->profile, run).header;
    if (header->time_column == PX_NO_COLUMN)
        return px_bind_lacking(binder, "a time", run);
    uint32_t ticks = px_bind_column(binder, run, header->time_column, reduction);
    *step = px_program_apply(&binder->program, PX_OP_DIVIDE, ticks,
                             px_program_real(&binder->program, header->ticks_per_second));
    return PROFFX_OK;
}

proffx_status px_bind_cycles(px_binder *binder, uint32_t run, px_reduction reduction, uint32_t *step) {
    int column = px_execution_at(binder->profile, run).header->cycles_column;
    if (column == PX_NO_COLUMN)
        return px_bind_lacking(binder, "a count of cycles", run);
    *step = px_bind_column(binder, run, column, reduction);
    return PROFFX_OK;
}

static px_origin joined(px_origin a, px_origin b) {
    if (a.kind == PX_NO_COUNTS || b.kind == PX_NO_COUNTS)
        return a.kind == PX_NO_COUNTS ? b : a;
    return a.kind == b.kind && a.run == b.run ? a : (px_origin){PX_MIXED_COUNTS, 0};
}

static px_origin origin_of(const px_binder *binder, const px_step *step) {
    px_input_spec spec = px_input_spec_of(step);
    if (step->op == PX_OP_INPUT && spec.column != PX_NO_COLUMN)
        return (px_origin){spec.reduction == PX_CMG_MEAN ? PX_CMG_COUNTS : PX_CORE_COUNTS, spec.run};
    px_origin origin = {PX_NO_COUNTS, 0};
    uint32_t operands[2];
    for (int i = px_step_operands(step, operands); i--;)
        origin = joined(origin, binder->origins[operands[i]]);
    return origin;
}

/* A step reads earlier steps only, so those added since the last call can be taken in order. */
static proffx_status update_origins(px_binder *binder) {
    PX_TRY(px_bind_status(binder));
    if (!PX_RESERVE(binder->origins, binder->origin_capacity, binder->program.count))
        return px_no_memory(binder->error);
    for (; binder->origin_count < binder->program.count; binder->origin_count++)
        binder->origins[binder->origin_count] =
            origin_of(binder, &binder->program.steps[binder->origin_count]);
    return PROFFX_OK;
}

/* What holds no count is timed by the first run. */
static proffx_status bind_divisor(px_binder *binder, px_origin origin, px_divisor by, uint32_t *step) {
    uint32_t steps[PX_MAX_RUNS] = {0}, count = 0,
             first = binder->timebase == PROFFX_TIMEBASE_OWN ? origin.run : 0;
    uint32_t end =
        binder->timebase == PROFFX_TIMEBASE_MEDIAN ? (uint32_t)binder->profile->run_count : first + 1;
    for (uint32_t run = first; run < end && run < binder->profile->run_count; run++) {
        proffx_status status =
            by == PX_BY_TIME
                ? px_bind_time(binder, run, PX_LARGEST, &steps[count])
                : px_bind_cycles(binder, run, origin.kind == PX_CMG_COUNTS ? PX_CMG_MEAN : PX_SUM,
                                 &steps[count]);
        count += status == PROFFX_OK;
    }
    if (count == 0)
        return px_bind_lacking(binder, by == PX_BY_TIME ? "a time" : "a count of cycles",
                               first < binder->profile->run_count ? first : PX_NONE);
    *step = count == 1 ? steps[0] : px_program_median(&binder->program, steps, count);
    return PROFFX_OK;
}

/* The division moves down through sums and scalings until what is below it comes from one run. */
static proffx_status divide_parts(px_binder *binder, px_step whole, px_divisor by, uint32_t *step) {
    if (whole.op == PX_OP_TO_REAL)
        return px_bind_timed(binder, whole.a, by, step);
    bool additive =
        whole.op == PX_OP_ADD || whole.op == PX_OP_SUBTRACT || whole.op == PX_OP_MIN || whole.op == PX_OP_MAX;
    bool scaling = whole.op == PX_OP_MULTIPLY || whole.op == PX_OP_DIVIDE;
    bool left = additive || (scaling && binder->origins[whole.b].kind == PX_NO_COUNTS);
    bool right = additive || (whole.op == PX_OP_MULTIPLY && binder->origins[whole.a].kind == PX_NO_COUNTS);
    if (!left && !right)
        return px_fail(
            binder->error, PROFFX_ERROR_QUERY,
            "in the formula of '%s', %s() is given a product or ratio of counts from different runs, "
            "which has no one time; apply it to each count instead",
            binder->open[binder->open_count - 1]->name, by == PX_BY_TIME ? "rate" : "share");
    if (left)
        PX_TRY(px_bind_timed(binder, whole.a, by, &whole.a));
    if (right)
        PX_TRY(px_bind_timed(binder, whole.b, by, &whole.b));
    *step = px_program_apply(&binder->program, whole.op, whole.a, whole.b);
    return PROFFX_OK;
}

proffx_status px_bind_timed(px_binder *binder, uint32_t value, px_divisor by, uint32_t *step) {
    PX_TRY(update_origins(binder));
    *step = px_map_get(&binder->timed, px_pair(value, by));
    if (*step != PX_NONE)
        return PROFFX_OK;
    px_origin origin = binder->origins[value];
    uint32_t below = 0;
    if (origin.kind == PX_MIXED_COUNTS) {
        PX_TRY(px_bind_descend(binder));
        PX_TRY(divide_parts(binder, binder->program.steps[value], by, step));
        binder->depth--;
    } else {
        PX_TRY(bind_divisor(binder, origin, by, &below));
        *step = px_program_apply(&binder->program, PX_OP_DIVIDE, value, below);
    }
    return px_map_put(&binder->timed, px_pair(value, by), *step) ? PROFFX_OK : px_no_memory(binder->error);
}
