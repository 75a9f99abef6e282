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
 * out over a product. A CMG-wide count has an origin of its own, even in the same run, because share() adds
 * it over the threads like their cycles, where all else takes the largest of a CMG. */
#include "query/bind/timing.h"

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

/* The standard runs are of one job, so where none is stated the first speaks for all, and only its threads
 * need be kept. */
proffx_status px_bind_clock(px_binder *binder, uint32_t run, uint32_t *step) {
    const px_run *runs = binder->profile->runs;
    if (runs[run].input.header.clock_mhz == 0 && !runs[run].input.header.clock_count && runs[run].standard)
        run = 0;
    const px_header *header = &runs[run].input.header;
    if (header->clock_mhz == 0)
        return px_bind_cycles(binder, run, header->clock_count ? PX_MEAN_CLOCK : PX_FASTEST, step);
    *step = px_program_real(&binder->program, header->clock_mhz * 1e6);
    return PROFFX_OK;
}

proffx_status px_bind_counted_time(px_binder *binder, uint32_t run, uint32_t *step) {
    const px_header *header = px_execution_at(binder->profile, run).header;
    uint32_t cycles = 0, clock = 0;
    if (header->cycles_column == PX_NO_COLUMN)
        return px_bind_time(binder, run, PX_SUM, step);
    if (header->clock_count)
        return px_bind_cycles(binder, run, PX_COUNTED, step);
    PX_TRY(px_bind_cycles(binder, run, PX_SUM, &cycles));
    PX_TRY(px_bind_clock(binder, run, &clock));
    *step = px_program_apply(&binder->program, PX_OP_DIVIDE, cycles, clock);
    return PROFFX_OK;
}

static px_origin joined(px_origin a, px_origin b) {
    if (a.kind == PX_NO_COUNTS || b.kind == PX_NO_COUNTS)
        return a.kind == PX_NO_COUNTS ? b : a;
    return a.kind == b.kind && a.run == b.run ? a : (px_origin){PX_MIXED_COUNTS, 0};
}

static px_origin origin_of(const px_binder *binder, const px_step *step) {
    px_input_spec spec = px_input_spec_of(step);
    if (step->op == PX_OP_INPUT && spec.column != PX_NO_COLUMN && spec.reduction != PX_FASTEST &&
        spec.reduction != PX_MEAN_CLOCK)
        return (px_origin){spec.reduction == PX_CMG_LARGEST ? PX_CMG_COUNTS : PX_CORE_COUNTS, spec.run};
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
        proffx_status status = by == PX_BY_TIME ? px_bind_time(binder, run, PX_LARGEST, &steps[count])
                                                : px_bind_cycles(binder, run, PX_SUM, &steps[count]);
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

static proffx_status add_over_threads(px_binder *binder, uint32_t *step);

static proffx_status rebuild_over_threads(px_binder *binder, px_step old, uint32_t *step) {
    if (old.op == PX_OP_INPUT) {
        px_input_spec spec = px_input_spec_of(&old);
        spec.reduction = PX_SUM;
        *step = px_bind_input(binder, spec, spec.except_cmg != PX_NONE);
        return PROFFX_OK;
    }
    /* A median whose counts are all of one run is its first value. */
    *step = old.a;
    PX_TRY(add_over_threads(binder, step));
    if (old.op == PX_OP_TO_REAL || old.op == PX_OP_MEDIAN || old.op == PX_OP_LIST)
        return PROFFX_OK;
    PX_TRY(add_over_threads(binder, &old.b));
    *step = px_program_apply(&binder->program, old.op, *step, old.b);
    return PROFFX_OK;
}

/* Replaces a step by its like in which CMG-wide counts are added over the threads. */
static proffx_status add_over_threads(px_binder *binder, uint32_t *step) {
    uint64_t key = px_pair(*step, PX_DIVISOR_COUNT);
    uint32_t known = binder->origins[*step].kind == PX_CMG_COUNTS ? px_map_get(&binder->timed, key) : *step;
    if (known == PX_NONE) {
        PX_TRY(px_bind_descend(binder));
        PX_TRY(rebuild_over_threads(binder, binder->program.steps[*step], &known));
        binder->depth--;
        if (!px_map_put(&binder->timed, key, known))
            return px_no_memory(binder->error);
    }
    *step = known;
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
        uint32_t above = value;
        PX_TRY(bind_divisor(binder, origin, by, &below));
        if (by == PX_BY_CYCLES)
            PX_TRY(add_over_threads(binder, &above));
        *step = px_program_apply(&binder->program, PX_OP_DIVIDE, above, below);
    }
    return px_map_put(&binder->timed, px_pair(value, by), *step) ? PROFFX_OK : px_no_memory(binder->error);
}
