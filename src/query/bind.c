/* Names and formulas become steps. */
#include "query/binding.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum { DEEPEST_TREE = 2200 };
/* Where a part of a formula takes its events from. */
typedef struct context {
    const px_formula *formula;
    uint32_t forced; /* by @, for all below; else PX_NONE */
    uint32_t chosen; /* the first run that holds all of this formula's events; else PX_NONE */
} context;

enum { THREAD_TIME, THREAD_CALLS, CYCLES, THREADS, PROCESSES, CMGS, NODES, CLOCK_MHZ, VECTOR_SCALE };
static const px_builtin builtins[] = {
    {"thread_time", "s", "Time in the region, added over the threads"},
    {"thread_calls", "", "Calls of the region, added over the threads"},
    {"cycles", "cycles", "Core clock cycles, added over the threads"},
    {"threads", "", "How many threads are behind the row"},
    {"processes", "", "How many processes are behind the row"},
    {"cmgs", "", "How many CMGs the row's threads ran on"},
    {"nodes", "", "How many nodes the row's threads ran on"},
    {"clock_mhz", "MHz", "The clock that the file states"},
    {"vector_scale", "", "The SVE vector length over 128 bits"},
};

const px_builtin *px_find_builtin(const char *name) {
    for (size_t i = 0; i < PX_COUNT(builtins); i++)
        if (px_text_equal_nocase(name, builtins[i].name))
            return &builtins[i];
    return NULL;
}

px_input_spec px_input_spec_of(const px_step *step) {
    return (px_input_spec){step->a >> 16, (int)(step->a >> 8 & 0xff) - 1, (px_reduction)(step->a & 0xff),
                           step->b};
}

uint32_t px_bind_input(px_binder *binder, px_input_spec spec) {
    if (binder->per_thread && spec.reduction == PX_CMG_MEAN && spec.except_cmg == PX_NONE)
        spec.reduction = PX_SUM;
    return px_program_input(
        &binder->program, spec.run << 16 | (uint32_t)(spec.column + 1) << 8 | spec.reduction, spec.except_cmg,
        spec.reduction == PX_CMG_MEAN || (spec.reduction == PX_REPORTED && spec.column >= PX_WHOLE_FIGURES));
}

proffx_status px_binder_init(px_binder *binder, const proffx_profile *profile, const proffx_query *query,
                             proffx_error *error) {
    *binder = (px_binder){.profile = profile, .timebase = query->timebase};
    for (size_t i = 0; i < query->definitions.count; i++) {
        PX_TRY(px_catalog_define(&binder->defined, query->definitions.items[i].text, error));
        const char *name = binder->defined.symbols[i].name;
        if (px_catalog_find(&profile->catalog, name) || px_find_builtin(name))
            return px_fail(error, PROFFX_ERROR_QUERY, "the name '%s' is already defined; choose another",
                           name);
    }
    return PROFFX_OK;
}

void px_binder_clear(px_binder *binder) {
    px_catalog_clear(&binder->defined);
    px_program_clear(&binder->program);
    px_map_clear(&binder->bound);
    px_map_clear(&binder->timed);
    free(binder->origins);
    *binder = (px_binder){0};
}

const px_symbol *px_binder_find(const px_binder *binder, const char *name) {
    const px_symbol *symbol = px_catalog_find(&binder->profile->catalog, name);
    return symbol ? symbol : px_catalog_find(&binder->defined, name);
}

const px_figure_name *px_binder_figure(const px_binder *binder, const char *name) {
    const px_symbol *symbol = px_profile_is_printed(binder->profile) ? px_binder_find(binder, name) : NULL;
    if (!px_profile_is_printed(binder->profile) || (symbol && symbol->from_user))
        return NULL;
    return px_find_figure(symbol ? symbol->name : name);
}

uint32_t px_binder_symbol_id(const px_binder *binder, const px_symbol *symbol) {
    const px_catalog *catalog = &binder->profile->catalog;
    if (px_catalog_find(&binder->defined, symbol->name) == symbol)
        return (uint32_t)(catalog->count + (size_t)(symbol - binder->defined.symbols));
    return (uint32_t)(symbol - catalog->symbols);
}

proffx_status px_binder_refuse_name(const px_binder *binder, const char *name, proffx_error *error) {
    char close[320], where[160] = "";
    px_catalog_suggest(&binder->profile->catalog, name, close, sizeof close);
    if (binder->open_count)
        snprintf(where, sizeof where, " in the formula of '%s'", binder->open[binder->open_count - 1]->name);
    return px_fail(
        error, PROFFX_ERROR_QUERY,
        "unknown name '%.100s'%s for %s%s%s%s 'proffx list counters' and 'proffx list metrics' show the "
        "choices",
        name, where, binder->profile->catalog.family.title, *close ? "; did you mean " : "", close,
        *close ? "?" : ".");
}

proffx_status px_bind_lacking(const px_binder *binder, const char *what, uint32_t run) {
    if (run == PX_NONE)
        return px_fail(binder->error, PROFFX_ERROR_LACKING, "no run holds %s", what);
    return px_fail(binder->error, PROFFX_ERROR_LACKING, "run %u (%s) does not hold %s",
                   binder->profile->runs[run].number, binder->profile->runs[run].input.sources->name, what);
}

/* NaN means that it is not known. */
static uint32_t constant(px_binder *binder, double value) {
    if (isnan(value))
        return px_program_missing(&binder->program, PX_MISSING_NO_CONSTANT, false);
    return value >= 0 && value < 1e18 && value == floor(value)
               ? px_program_integer(&binder->program, (uint64_t)value)
               : px_program_real(&binder->program, value);
}

static proffx_status bind_builtin(px_binder *binder, const px_builtin *builtin, uint32_t run,
                                  px_reduction reduction, uint32_t *step) {
    if (run >= binder->profile->run_count)
        return px_bind_lacking(binder, builtin->name, PX_NONE);
    const px_header *header = px_bind_header(binder, run);
    ptrdiff_t which = builtin - builtins;
    if (px_profile_is_printed(binder->profile) && which != CLOCK_MHZ)
        return px_bind_lacking(binder, builtin->name, PX_NONE);
    if (which == THREAD_TIME)
        return px_bind_time(binder, run, reduction, step);
    if (which == CYCLES)
        return px_bind_cycles(binder, run, reduction, step);
    if (which == THREAD_CALLS)
        *step = px_bind_input(binder, (px_input_spec){run, PX_CALLS_COLUMN, reduction, PX_NONE});
    else if (which == CLOCK_MHZ)
        *step = constant(binder, header->clock_mhz != 0 ? header->clock_mhz : NAN);
    else if (which == VECTOR_SCALE)
        *step = constant(binder, header->vector_bits ? header->vector_bits / 128.0 : NAN);
    else
        *step = px_bind_input(binder, (px_input_spec){run, PX_NO_COLUMN,
                                                      (px_reduction)(PX_THREADS + which - THREADS), PX_NONE});
    return PROFFX_OK;
}

static proffx_status bind_figure(px_binder *binder, const px_figure_name *figure, px_reduction reduction,
                                 uint32_t *step) {
    if (reduction != PX_SUM || !px_printed_has(px_profile_printed(binder->profile), figure->figure))
        return px_bind_lacking(binder, figure->name, PX_NONE);
    *step = px_bind_input(binder, (px_input_spec){0, (int)figure->figure, PX_REPORTED, PX_NONE});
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
            spec.reduction = PX_CMG_MEAN;
        *step = px_bind_input(binder, spec);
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
    const uint32_t known_to_lack = PX_NONE - 1;
    uint64_t key = px_pair(px_binder_symbol_id(binder, metric), forced);
    *step = px_map_get(&binder->bound, key);
    if (*step == known_to_lack)
        return px_bind_lacking(binder, metric->name, forced);
    if (*step != PX_NONE)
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
        !px_map_put(&binder->bound, key, status == PROFFX_OK ? *step : known_to_lack))
        return px_no_memory(binder->error);
    return status;
}

static proffx_status bind_name(px_binder *binder, context where, const px_node *node, px_input_spec spec,
                               uint32_t *step) {
    const px_symbol *symbol = px_binder_find(binder, node->name);
    const px_builtin *builtin = symbol ? NULL : px_find_builtin(node->name);
    const px_figure_name *figure = px_binder_figure(binder, node->name);
    if (!symbol && !builtin && !figure)
        return px_binder_refuse_name(binder, node->name, binder->error);
    if (node->run) {
        where.forced = where.chosen = px_run_index(binder->profile, node->run);
        if (where.forced == PX_NONE)
            return px_fail(binder->error, PROFFX_ERROR_LACKING,
                           "there is no run %u; 'proffx info' lists the runs", node->run);
    }
    if (figure)
        return bind_figure(binder, figure, spec.reduction, step);
    if (builtin)
        return bind_builtin(binder, builtin, where.chosen == PX_NONE ? 0 : where.chosen, spec.reduction,
                            step);
    if (symbol->kind == PX_EVENT)
        return bind_event(binder, symbol, where.chosen, spec, step);
    if (symbol->kind == PX_METRIC)
        return bind_metric(binder, symbol, where.forced, step);
    *step = constant(binder, symbol->value);
    return PROFFX_OK;
}

proffx_status px_bind_status(const px_binder *binder) {
    if (binder->program.status == PROFFX_ERROR_LIMIT)
        return px_fail(binder->error, PROFFX_ERROR_LIMIT, "the formulas take more steps than the limit of %d",
                       PX_MAX_STEPS);
    return binder->program.status == PROFFX_OK ? PROFFX_OK : px_no_memory(binder->error);
}

proffx_status px_bind_descend(px_binder *binder) {
    if (++binder->depth <= DEEPEST_TREE)
        return PROFFX_OK;
    return px_fail(binder->error, PROFFX_ERROR_LIMIT, "'%s' chains more operations than the limit of %d",
                   binder->open[0]->name, DEEPEST_TREE);
}

static proffx_status bind_median(px_binder *binder, const px_formula *formula, uint32_t id, uint32_t *step) {
    uint32_t *steps = px_array(binder->profile->run_count, sizeof *steps), count = 0;
    proffx_status status = steps ? PROFFX_OK : px_no_memory(binder->error);
    for (uint32_t run = 0; status == PROFFX_OK && run < binder->profile->run_count; run++) {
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
    px_input_spec spec = {.reduction = PX_LARGEST, .except_cmg = PX_NONE};
    if (is_call(node, "remote"))
        spec = (px_input_spec){.reduction = PX_CMG_MEAN, .except_cmg = target};
    return bind_name(binder, where, argument, spec, step);
}

static proffx_status bind_operation(px_binder *binder, context where, const px_node *node, px_op op,
                                    uint32_t *step) {
    uint32_t left = 0, right = 0;
    PX_TRY(bind_node(binder, where, node->left, &left));
    PX_TRY(bind_node(binder, where, node->right, &right));
    *step = px_program_apply(&binder->program, op, left, right);
    return PROFFX_OK;
}

static proffx_status bind_call(px_binder *binder, context where, const px_node *node, uint32_t *step) {
    static const char *const functions[] = {"min", "max",    "either",  "share", "rate",
                                            "abs", "median", "largest", "remote"};
    size_t which = 0;
    while (which < PX_COUNT(functions) && !is_call(node, functions[which]))
        which++;
    if (which == PX_COUNT(functions))
        return refuse_call(
            binder, node,
            "is unknown; there are share, rate, min, max, abs, median, largest, remote and either");
    if ((which < 3) != (node->right != PX_NONE))
        return refuse_call(binder, node, which < 3 ? "takes two arguments" : "takes one argument");
    if (which < 2)
        return bind_operation(binder, where, node, which ? PX_OP_MAX : PX_OP_MIN, step);
    if (is_call(node, "either")) {
        proffx_status status = bind_on_its_own(binder, where.formula, node->left, where.forced, step);
        return status == PROFFX_ERROR_LACKING
                   ? bind_on_its_own(binder, where.formula, node->right, where.forced, step)
                   : status;
    }
    if (is_call(node, "median"))
        return bind_median(binder, where.formula, node->left, step);
    if (is_call(node, "largest") || is_call(node, "remote"))
        return bind_reduction(binder, where, node, step);
    uint32_t value = 0;
    PX_TRY(bind_node(binder, where, node->left, &value));
    if (!is_call(node, "abs"))
        return px_bind_timed(binder, value, is_call(node, "rate") ? PX_BY_TIME : PX_BY_CYCLES, step);
    uint32_t negated =
        px_program_apply(&binder->program, PX_OP_SUBTRACT, px_program_integer(&binder->program, 0), value);
    *step = px_program_apply(&binder->program, PX_OP_MAX, value, negated);
    return PROFFX_OK;
}

static proffx_status bind_node(px_binder *binder, context where, uint32_t id, uint32_t *step) {
    const px_node *node = &where.formula->nodes[id];
    size_t depth = binder->depth;
    proffx_status status = px_bind_descend(binder);
    if (status != PROFFX_OK)
        return status;
    if (++binder->visits > 100 * (size_t)PX_MAX_STEPS)
        binder->program.status = PROFFX_ERROR_LIMIT;
    PX_TRY(px_bind_status(binder));
    if (node->kind == PX_NODE_INTEGER)
        *step = px_program_integer(&binder->program, node->integer);
    else if (node->kind == PX_NODE_REAL)
        *step = px_program_real(&binder->program, node->real);
    else if (node->kind == PX_NODE_NAME)
        status =
            bind_name(binder, where, node, (px_input_spec){.reduction = PX_SUM, .except_cmg = PX_NONE}, step);
    else if (node->kind == PX_NODE_CALL)
        status = bind_call(binder, where, node, step);
    else
        status = bind_operation(binder, where, node,
                                (px_op)(PX_OP_ADD + strcspn("+-*/", (char[]){node->symbol, 0})), step);
    binder->depth = depth;
    return status;
}

proffx_status px_bind_name(px_binder *binder, const char *name, uint32_t run, uint32_t *step) {
    px_node node = {.kind = PX_NODE_NAME, .name = name, .run = run};
    return bind_name(binder, (context){NULL, PX_NONE, PX_NONE}, &node,
                     (px_input_spec){.reduction = PX_SUM, .except_cmg = PX_NONE}, step);
}
