#include "query/evaluate/outputs.h"

#include "query/bind/builtins.h"
#include "query/bind/formulas.h"
#include "query/bind/shares.h"
#include "query/bind/timing.h"
#include "query/evaluate/provider.h"

#include <string.h>

/* All shares are scaled by one run's counted time, so that they add up to it. */
static proffx_status convert_share(px_binder *binder, proffx_unit unit, uint32_t forced, px_output *output) {
    px_program *program = &binder->program;
    uint32_t steps[PX_MAX_RUNS], count = 0, first = forced == PX_NONE ? 0 : forced;
    bool median = forced == PX_NONE && binder->timebase == PROFFX_TIMEBASE_MEDIAN;
    for (uint32_t run = first; run < (median ? px_execution_count(binder->profile) : first + 1);
         run++, count++) {
        uint32_t threads = px_bind_column(binder, run, PX_NO_COLUMN, PX_THREADS);
        PX_TRY(unit == PROFFX_UNIT_CYCLES ? px_bind_cycles(binder, run, PX_SUM, &steps[count])
                                          : px_bind_counted_time(binder, run, &steps[count]));
        if (unit != PROFFX_UNIT_CYCLES)
            steps[count] = px_program_apply(program, PX_OP_DIVIDE, steps[count], threads);
    }
    uint32_t whole = count == 1 ? steps[0] : px_program_median(program, steps, count);
    output->step = px_program_apply(program, PX_OP_DIVIDE,
                                    px_program_apply(program, PX_OP_MULTIPLY, output->step, whole),
                                    px_program_integer(program, 100));
    output->unit = unit == PROFFX_UNIT_CYCLES ? "cycles" : "s";
    output->rescaled = true;
    return PROFFX_OK;
}

static proffx_status bind_output(px_binder *binder, const char *text, proffx_unit unit, px_output *output) {
    px_run_name parts = px_split_run(text);
    const char *name = parts.name;
    if (parts.bad_run)
        return px_fail(binder->error, PROFFX_ERROR_QUERY, "'%.100s': a run number, from 1, must follow '@'",
                       text);
    PX_TRY(px_bind_name(binder, name, parts.run, &output->step));
    output->symbol = px_binder_find(binder, name);
    output->rescaled = false;
    const px_reported *figure = px_binder_figure(binder, name);
    output->unit = figure           ? figure->unit
                   : output->symbol ? output->symbol->unit
                                    : px_find_builtin(name)->unit;
    PX_TRY(px_is_cycle_share(binder, output, &output->cycle_share));
    if (output->cycle_share)
        output->unit = "%";
    if (unit != PROFFX_UNIT_PERCENT && output->cycle_share && px_execution_count(binder->profile))
        PX_TRY(convert_share(
            binder, unit, parts.run ? px_execution_numbered(binder->profile, parts.run) : PX_NONE, output));
    output->median_step = output->step;
    return px_bind_status(binder);
}

proffx_status px_bind(px_binder *binder, const char *name, proffx_unit unit, px_output *output,
                      proffx_error *error) {
    binder->error = error;
    binder->depth = binder->open_count = 0;
    binder->mpi_need = NULL;
    proffx_status status = bind_output(binder, name, unit, output);
    if (status == PROFFX_ERROR_LACKING && error && binder->mpi_need) {
        proffx_error reason = *error;
        return px_fail(error, status, "'%.100s' cannot be given: %s", name, reason.message);
    }
    return status == PROFFX_ERROR_LACKING && error
               ? px_provider_of(binder->profile)->explain_lack(binder, name, error)
               : status;
}

void px_output_steps(const px_binder *binder, const px_output *output, bool *live) {
    memset(live, 0, binder->program.count * sizeof *live);
    live[output->step] = true;
    px_program_mark_live(&binder->program, live);
}
