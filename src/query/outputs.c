/* A name that the user typed becomes a value column, or a message about what it lacks. */
#include "query/binding.h"

#include "base/memory.h"

#include <string.h>

bool px_is_cycle_share(const px_symbol *symbol) {
    return symbol && symbol->traits.cycle_share;
}

/* All shares are scaled by one run's time, so that they add up to it. */
static proffx_status convert_share(px_binder *binder, proffx_unit unit, uint32_t forced, px_output *output) {
    px_program *program = &binder->program;
    uint32_t steps[PX_MAX_RUNS], count = 0, first = forced == PX_NONE ? 0 : forced;
    bool median = forced == PX_NONE && binder->timebase == PROFFX_TIMEBASE_MEDIAN;
    for (uint32_t run = first; run < (median ? binder->profile->run_count : first + 1); run++, count++) {
        uint32_t threads = px_bind_input(binder, (px_input_spec){run, PX_NO_COLUMN, PX_THREADS, PX_NONE});
        PX_TRY(unit == PROFFX_UNIT_CYCLES ? px_bind_cycles(binder, run, PX_SUM, &steps[count])
                                          : px_bind_time(binder, run, PX_SUM, &steps[count]));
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
    const px_figure_name *figure = px_binder_figure(binder, name);
    output->unit = figure           ? figure->unit
                   : output->symbol ? output->symbol->unit
                                    : px_find_builtin(name)->unit;
    if (unit != PROFFX_UNIT_PERCENT && px_is_cycle_share(output->symbol) && binder->profile->run_count)
        PX_TRY(convert_share(binder, unit, parts.run ? px_run_index(binder->profile, parts.run) : PX_NONE,
                             output));
    return px_bind_status(binder);
}

/* Replaces the binder's terse reason by what to measure, where measuring would help. */
static proffx_status explain_lack(const px_binder *binder, const char *name, proffx_error *error) {
    proffx_error reason = *error;
    uint32_t runs = 0;
    if (px_profile_is_printed(binder->profile))
        return px_fail(error, PROFFX_ERROR_LACKING,
                       "'%.100s' needs a figure that this text report does not print; 'proffx list metrics' "
                       "shows what it gives, and the rest needs the counters that fapppx -tcsv writes",
                       name);
    if (binder->profile->undecoded)
        return px_fail(
            error, PROFFX_ERROR_LACKING,
            "'%.100s' cannot be given, since the chip is not certain and its events are not decoded; "
            "'proffx list counters' shows the columns by slot and code, and --cpu names the chip",
            name);
    PX_TRY(px_needed_runs_of(binder, name, &runs, error));
    if (runs == 0)
        return px_fail(error, PROFFX_ERROR_LACKING, "'%.100s' cannot be given: %s", name, reason.message);
    px_buffer files = {0}, numbers = {0};
    px_name_run_files(binder->profile, runs, &files);
    px_name_run_numbers(runs, &numbers);
    const px_symbol *symbol = px_binder_find(binder, px_split_run(name).name);
    px_error_set(error, PROFFX_ERROR_LACKING, NULL, 0,
                 "'%.100s' needs run%s %s, which these files lack: measure %s ('proffx plan --cpu %s %.100s'"
                 "%s prints the commands)",
                 name, runs & (runs - 1) ? "s" : "", px_buffer_text(&numbers), px_buffer_text(&files),
                 binder->profile->catalog.chip ? binder->profile->catalog.chip->name
                                               : binder->profile->catalog.family.name,
                 name, symbol && symbol->from_user ? ", with the same -e or --metrics," : "");
    px_buffer_clear(&files);
    px_buffer_clear(&numbers);
    return PROFFX_ERROR_LACKING;
}

proffx_status px_bind(px_binder *binder, const char *name, proffx_unit unit, px_output *output,
                      proffx_error *error) {
    binder->error = error;
    binder->depth = binder->open_count = 0;
    proffx_status status = bind_output(binder, name, unit, output);
    return status == PROFFX_ERROR_LACKING && error ? explain_lack(binder, name, error) : status;
}

void px_output_steps(const px_binder *binder, const px_output *output, bool *live) {
    memset(live, 0, binder->program.count * sizeof *live);
    live[output->step] = true;
    px_program_mark_live(&binder->program, live);
}
