/* share() and rate(): each count is divided by the cycles or the time of the run that measured it. */
#include "query/binding.h"

#include "base/memory.h"

/* Origins other than run index * 2 + (1 if CMG-wide). */
enum { NO_ORIGIN = PX_MAX_RUNS * 2, MIXED_ORIGIN };

proffx_status px_bind_time(px_binder *binder, uint32_t run, px_reduction reduction, uint32_t *step) {
    const px_header *header = px_bind_header(binder, run);
    if (header->time_column == PX_NO_COLUMN)
        return px_bind_lacking(binder, "a time", run);
    uint32_t ticks = px_bind_input(binder, (px_input_spec){run, header->time_column, reduction, PX_NONE});
    *step = px_program_apply(&binder->program, PX_OP_DIVIDE, ticks,
                             px_program_real(&binder->program, header->ticks_per_second));
    return PROFFX_OK;
}

proffx_status px_bind_cycles(px_binder *binder, uint32_t run, px_reduction reduction, uint32_t *step) {
    if (px_bind_header(binder, run)->cycles_column == PX_NO_COLUMN)
        return px_bind_lacking(binder, "a count of cycles", run);
    *step = px_bind_input(
        binder, (px_input_spec){run, px_bind_header(binder, run)->cycles_column, reduction, PX_NONE});
    return PROFFX_OK;
}

static proffx_status update_origins(px_binder *binder) {
    PX_TRY(px_bind_status(binder));
    if (!PX_RESERVE(binder->origins, binder->origin_capacity, binder->program.count))
        return px_no_memory(binder->error);
    for (; binder->origin_count < binder->program.count; binder->origin_count++) {
        const px_step *step = &binder->program.steps[binder->origin_count];
        px_input_spec spec = px_input_spec_of(step);
        uint32_t origin = NO_ORIGIN, operands[2];
        if (step->op == PX_OP_INPUT && spec.column != PX_NO_COLUMN)
            origin = spec.run * 2 + (spec.reduction == PX_CMG_MEAN);
        for (int i = px_step_operands(step, operands); i--;) {
            uint32_t other = binder->origins[operands[i]];
            origin = origin == NO_ORIGIN || origin == other ? other
                     : other == NO_ORIGIN                   ? origin
                                                            : MIXED_ORIGIN;
        }
        binder->origins[binder->origin_count] = origin;
    }
    return PROFFX_OK;
}

static proffx_status bind_divisor(px_binder *binder, uint32_t origin, px_divisor by, uint32_t *step) {
    uint32_t steps[PX_MAX_RUNS] = {0}, count = 0,
             first = binder->timebase == PROFFX_TIMEBASE_OWN ? origin / 2 : 0;
    uint32_t end =
        binder->timebase == PROFFX_TIMEBASE_MEDIAN ? (uint32_t)binder->profile->run_count : first + 1;
    for (uint32_t run = first; run < end && run < binder->profile->run_count; run++) {
        proffx_status status =
            by == PX_BY_TIME ? px_bind_time(binder, run, PX_LARGEST, &steps[count])
                             : px_bind_cycles(binder, run, origin % 2 ? PX_CMG_MEAN : PX_SUM, &steps[count]);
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
    bool left = additive || (scaling && binder->origins[whole.b] == NO_ORIGIN);
    bool right = additive || (whole.op == PX_OP_MULTIPLY && binder->origins[whole.a] == NO_ORIGIN);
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
    uint32_t origin = binder->origins[value], below = 0;
    if (origin == MIXED_ORIGIN) {
        PX_TRY(px_bind_descend(binder));
        PX_TRY(divide_parts(binder, binder->program.steps[value], by, step));
        binder->depth--;
    } else {
        PX_TRY(bind_divisor(binder, origin == NO_ORIGIN ? 0 : origin, by, &below));
        *step = px_program_apply(&binder->program, PX_OP_DIVIDE, value, below);
    }
    return px_map_put(&binder->timed, px_pair(value, by), *step) ? PROFFX_OK : px_no_memory(binder->error);
}
