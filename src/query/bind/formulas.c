#include "query/bind/formulas.h"

#include "base/memory.h"
#include "base/text.h"
#include "expr/compile.h"
#include "query/bind/builtins.h"
#include "query/bind/figures.h"
#include "query/bind/mpi_names.h"
#include "query/bind/timing.h"

#include <math.h>
#include <string.h>

/* Where a part of a formula takes its events from. */
typedef struct context {
    const px_formula *formula;
    uint32_t forced; /* by @, for all below; else PX_NONE */
    uint32_t chosen; /* the first run that holds all of this formula's events; else PX_NONE */
} context;

/* How a counter's name is read, unless largest() or remote() says otherwise. */
static const px_input_spec added_up = {.part = PX_PART_COUNTERS, .reduction = PX_SUM, .except_cmg = PX_NONE};

static uint32_t bind_stated(px_binder *binder, double value) {
    return px_bind_constant(binder, value != 0 ? value : NAN);
}

static proffx_status bind_builtin(px_binder *binder, const px_builtin *builtin, uint32_t run,
                                  px_reduction reduction, uint32_t *step) {
    /* Any header can state the clock; the rest needs a run of counters. */
    const proffx_profile *profile = binder->profile;
    if (run >= (builtin->kind == PX_BUILTIN_CLOCK_MHZ ? px_execution_count(profile) : profile->run_count))
        return px_bind_lacking(binder, builtin->name, PX_NONE);
    const px_header *header = px_execution_at(profile, run).header;
    if (builtin->kind == PX_BUILTIN_THREAD_TIME)
        return px_bind_time(binder, run, reduction, step);
    if (builtin->kind == PX_BUILTIN_CYCLES)
        return px_bind_cycles(binder, run, reduction, step);
    if (builtin->kind == PX_BUILTIN_HARDWARE_HZ)
        return px_bind_clock(binder, run, step);
    if (builtin->kind == PX_BUILTIN_COUNTED_TIME)
        return px_bind_counted_time(binder, run, step);
    if (builtin->kind == PX_BUILTIN_THREAD_CALLS)
        *step = px_bind_column(binder, run, PX_CALLS_COLUMN, reduction);
    else if (builtin->kind == PX_BUILTIN_CLOCK_MHZ)
        *step = bind_stated(binder, header->clock_mhz);
    else if (builtin->kind == PX_BUILTIN_VECTOR_SCALE)
        *step = bind_stated(binder, header->vector_bits / 128.0);
    else
        *step = px_bind_column(binder, run, PX_NO_COLUMN,
                               (px_reduction)(PX_THREADS + builtin->kind - PX_BUILTIN_THREADS));
    return PROFFX_OK;
}

static proffx_status bind_event(px_binder *binder, const px_symbol *event, uint32_t run, px_input_spec spec,
                                uint32_t *step) {
    const proffx_profile *profile = binder->profile;
    for (spec.run = 0; spec.run < profile->run_count; spec.run++) {
        spec.column =
            run == PX_NONE || run == spec.run ? px_run_column(profile, spec.run, event) : PX_NO_COLUMN;
        if (spec.column == PX_NO_COLUMN)
            continue;
        if (event->cmg_wide && spec.reduction == PX_SUM)
            spec.reduction = PX_CMG_LARGEST;
        *step = spec.except_cmg == PX_NONE ? px_bind_column(binder, spec.run, spec.column, spec.reduction)
                                           : px_bind_input(binder, spec, true);
        return PROFFX_OK;
    }
    return px_bind_lacking(binder, event->name, run);
}

static bool is_call(const px_node *node, const char *name) {
    return node->kind == PX_NODE_CALL && px_text_equal_nocase(node->name, name);
}

/* Metrics, names with @, and the arguments of either() and median() bind on their own. */
static bool run_holds(const px_binder *binder, const px_formula *formula, uint32_t id, uint32_t run) {
    for (; id != PX_NONE; id = formula->nodes[id].left) {
        const px_node *node = &formula->nodes[id];
        if (is_call(node, "either") || is_call(node, "median"))
            return true;
        const px_symbol *symbol =
            node->kind == PX_NODE_NAME && !node->run ? px_binder_find(binder, node->name) : NULL;
        if (symbol && symbol->kind == PX_EVENT)
            return px_run_column(binder->profile, run, symbol) != PX_NO_COLUMN;
        if (!run_holds(binder, formula, node->right, run))
            return false;
    }
    return true;
}

static proffx_status bind_node(px_binder *binder, context where, uint32_t id, uint32_t *step);

static proffx_status bind_on_its_own(px_binder *binder, const px_formula *formula, uint32_t id,
                                     uint32_t forced, uint32_t *step) {
    context where = {formula, forced, forced};
    for (uint32_t run = 0; where.chosen == PX_NONE && run < binder->profile->run_count; run++)
        if (run_holds(binder, formula, id, run))
            where.chosen = run;
    return bind_node(binder, where, id, step);
}

static proffx_status refuse_cycle(const px_binder *binder, size_t from) {
    px_buffer path = {0};
    for (size_t i = from; i < binder->open_count; i++)
        px_buffer_printf(&path, "%s -> ", binder->open[i]->name);
    px_error_set(binder->error, PROFFX_ERROR_QUERY, NULL, 0, "the formulas form a cycle: %s%s",
                 px_buffer_text(&path), binder->open[from]->name);
    px_buffer_clear(&path);
    return PROFFX_ERROR_QUERY;
}

static proffx_status bind_metric(px_binder *binder, const px_symbol *metric, uint32_t forced,
                                 uint32_t *step) {
    const uint32_t known_to_lack = PX_NONE - 1, lacks_mpi = PX_NONE - 2;
    uint64_t key = px_pair(px_binder_symbol_id(binder, metric), forced);
    *step = px_map_get(&binder->bound, key);
    if (*step == known_to_lack)
        return px_bind_lacking(binder, metric->name, forced);
    /* Bound anew for its reason, but once only, since formulas can name it many times over. */
    if (*step == lacks_mpi && binder->mpi_need)
        return PROFFX_ERROR_LACKING;
    if (*step != PX_NONE && *step != lacks_mpi)
        return PROFFX_OK;
    for (size_t i = 0; i < binder->open_count; i++)
        if (binder->open[i] == metric)
            return refuse_cycle(binder, i);
    if (binder->open_count == PX_MAX_NESTING)
        return px_fail(binder->error, PROFFX_ERROR_LIMIT,
                       "'%s' uses metrics nested deeper than the limit of %d", binder->open[0]->name,
                       PX_MAX_NESTING);
    binder->open[binder->open_count++] = metric;
    proffx_status status =
        bind_on_its_own(binder, &metric->formula, (uint32_t)metric->formula.count - 1, forced, step);
    binder->open_count--;
    if ((status == PROFFX_OK || status == PROFFX_ERROR_LACKING) &&
        !px_map_put(&binder->bound, key,
                    status == PROFFX_OK ? *step
                    : binder->mpi_need  ? lacks_mpi
                                        : known_to_lack))
        return px_no_memory(binder->error);
    return status;
}

/* The one place that decides where the values of a name come from. */
static proffx_status bind_name(px_binder *binder, context where, const px_node *node, px_input_spec spec,
                               uint32_t *step) {
    const px_symbol *symbol = px_binder_find(binder, node->name);
    const px_builtin *builtin = symbol ? NULL : px_find_builtin(node->name);
    const px_reported *figure = px_binder_figure(binder, node->name);
    if (!symbol && !builtin && !figure)
        return px_binder_refuse_name(binder, node->name, binder->error);
    if (node->run) {
        where.forced = where.chosen = px_execution_numbered(binder->profile, node->run);
        if (where.forced == PX_NONE)
            return px_fail(binder->error, PROFFX_ERROR_LACKING,
                           "there is no run %u; 'proffx info' lists the runs", node->run);
    }
    if (figure)
        return px_bind_figure(binder, figure, spec.reduction, step);
    if (builtin && builtin->kind >= PX_BUILTIN_MPI_TIME)
        return px_bind_mpi(binder, builtin, where.forced, spec.reduction, step);
    if (builtin)
        return bind_builtin(binder, builtin, where.chosen == PX_NONE ? 0 : where.chosen, spec.reduction,
                            step);
    if (symbol->kind == PX_EVENT)
        return bind_event(binder, symbol, where.chosen, spec, step);
    if (symbol->kind == PX_METRIC)
        return bind_metric(binder, symbol, where.forced, step);
    *step = px_bind_constant(binder, symbol->value);
    return PROFFX_OK;
}

static proffx_status bind_median(px_binder *binder, const px_formula *formula, uint32_t id, uint32_t *step) {
    size_t runs = px_execution_count(binder->profile);
    uint32_t *steps = px_array(runs, sizeof *steps), count = 0;
    proffx_status status = steps ? PROFFX_OK : px_no_memory(binder->error);
    for (uint32_t run = 0; status == PROFFX_OK && run < runs; run++) {
        status = bind_on_its_own(binder, formula, id, run, &steps[count]);
        count += status == PROFFX_OK;
        status = status == PROFFX_ERROR_LACKING ? PROFFX_OK : status;
    }
    if (status == PROFFX_OK && count == 0)
        status = px_bind_lacking(binder, "all that median() is given", PX_NONE);
    if (status == PROFFX_OK)
        *step = px_program_median(&binder->program, steps, count);
    free(steps);
    return status;
}

static proffx_status refuse_call(const px_binder *binder, const px_node *node, const char *why) {
    return px_fail(binder->error, PROFFX_ERROR_QUERY, "in the formula of '%s', %.60s() %s",
                   binder->open[binder->open_count - 1]->name, node->name, why);
}

/* largest() and remote() change how one counter is reduced. */
static proffx_status bind_reduction(px_binder *binder, context where, const px_node *node, uint32_t *step) {
    const px_node *argument = &where.formula->nodes[node->left];
    const px_symbol *symbol = argument->kind == PX_NODE_NAME ? px_binder_find(binder, argument->name) : NULL;
    uint32_t target = symbol ? symbol->target_cmg : PX_NONE;
    if (is_call(node, "remote") && target == PX_NONE)
        return refuse_call(binder, node, "takes one of the BUS_WRITE_TOTAL_CMG events");
    if (argument->kind != PX_NODE_NAME || (symbol && symbol->kind != PX_EVENT))
        return refuse_call(binder, node, "takes the name of one counter");
    bool remote = is_call(node, "remote");
    px_input_spec spec = {.part = PX_PART_COUNTERS,
                          .reduction = remote ? PX_CMG_LARGEST : PX_LARGEST,
                          .except_cmg = remote ? target : PX_NONE};
    return bind_name(binder, where, argument, spec, step);
}

typedef struct binding {
    px_binder *binder;
    context where;
} binding;

static proffx_status bind_operand(void *state, uint32_t id, uint32_t *step) {
    return bind_node(((binding *)state)->binder, ((binding *)state)->where, id, step);
}

static proffx_status bind_either(px_binder *binder, context where, const px_node *node, uint32_t *step) {
    proffx_status status = bind_on_its_own(binder, where.formula, node->left, where.forced, step);
    if (status != PROFFX_ERROR_LACKING)
        return status;
    const char *otherwise = binder->open[binder->open_count - 1]->otherwise;
    PX_TRY(bind_on_its_own(binder, where.formula, node->right, where.forced, step));
    binder->stand_in = otherwise ? otherwise : binder->stand_in;
    return PROFFX_OK;
}

static proffx_status bind_source(void *state, const px_node *node, px_source_kind kind, uint32_t *step) {
    px_binder *binder = ((binding *)state)->binder;
    context where = ((binding *)state)->where;
    uint32_t value = 0;
    if (kind == PX_A_NAME)
        return bind_name(binder, where, node, added_up, step);
    if (kind == PX_EITHER)
        return bind_either(binder, where, node, step);
    if (kind == PX_MEDIAN)
        return bind_median(binder, where.formula, node->left, step);
    if (kind == PX_LARGEST_OF || kind == PX_REMOTE)
        return bind_reduction(binder, where, node, step);
    PX_TRY(bind_node(binder, where, node->left, &value));
    return px_bind_timed(binder, value, kind == PX_RATE ? PX_BY_TIME : PX_BY_CYCLES, step);
}

static proffx_status bind_node(px_binder *binder, context where, uint32_t id, uint32_t *step) {
    size_t depth = binder->depth;
    PX_TRY(px_bind_descend(binder));
    if (++binder->visits > 100 * (size_t)PX_MAX_STEPS)
        binder->program.status = PROFFX_ERROR_LIMIT;
    PX_TRY(px_bind_status(binder));
    px_translator compiler = {&binder->program,
                              where.formula,
                              binder->open[binder->open_count - 1]->name,
                              binder->error,
                              &(binding){binder, where},
                              bind_operand,
                              bind_source};
    proffx_status status = px_compile_node(&compiler, id, step);
    binder->depth = depth;
    return status;
}

proffx_status px_bind_name(px_binder *binder, const char *name, uint32_t run, uint32_t *step) {
    px_node node = {.kind = PX_NODE_NAME, .name = name, .run = run};
    return bind_name(binder, (context){NULL, PX_NONE, PX_NONE}, &node, added_up, step);
}
