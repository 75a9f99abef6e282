#include "query/bind.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum { DEEPEST_TREE = 2200 };
/* Origins other than run index * 2 + (1 if CMG-wide). */
enum { NO_ORIGIN = PX_MAX_RUNS * 2, MIXED_ORIGIN };

typedef enum divisor { BY_CYCLES, BY_TIME } divisor;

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

static uint32_t add_input(px_binder *binder, px_input_spec spec) {
    if (binder->per_thread && spec.reduction == PX_CMG_MEAN && spec.except_cmg == PX_NONE)
        spec.reduction = PX_SUM;
    return px_program_input(&binder->program,
                            spec.run << 16 | (uint32_t)(spec.column + 1) << 8 | spec.reduction,
                            spec.except_cmg, spec.reduction == PX_CMG_MEAN);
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
        name, where, px_json_text(binder->profile->catalog.family, "title", "this CPU"),
        *close ? "; did you mean " : "", close, *close ? "?" : ".");
}

static const px_header *header_of(const px_binder *binder, uint32_t run) {
    return &binder->profile->runs[run].input.header;
}

static proffx_status lacking(const px_binder *binder, const char *what, uint32_t run) {
    if (run == PX_NONE)
        return px_fail(binder->error, PROFFX_ERROR_LACKING, "no run holds %s", what);
    return px_fail(binder->error, PROFFX_ERROR_LACKING, "run %u (%s) does not hold %s",
                   binder->profile->runs[run].number, binder->profile->runs[run].input.sources->name, what);
}

static proffx_status total_time(px_binder *binder, uint32_t run, px_reduction reduction, uint32_t *step) {
    const px_header *header = header_of(binder, run);
    if (header->time_column == PX_NO_COLUMN)
        return lacking(binder, "a time", run);
    uint32_t ticks = add_input(binder, (px_input_spec){run, header->time_column, reduction, PX_NONE});
    *step = px_program_apply(&binder->program, PX_OP_DIVIDE, ticks,
                             px_program_real(&binder->program, header->ticks_per_second));
    return PROFFX_OK;
}

static proffx_status total_cycles(px_binder *binder, uint32_t run, px_reduction reduction, uint32_t *step) {
    if (header_of(binder, run)->cycles_column == PX_NO_COLUMN)
        return lacking(binder, "a count of cycles", run);
    *step =
        add_input(binder, (px_input_spec){run, header_of(binder, run)->cycles_column, reduction, PX_NONE});
    return PROFFX_OK;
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
        return lacking(binder, builtin->name, PX_NONE);
    const px_header *header = header_of(binder, run);
    ptrdiff_t which = builtin - builtins;
    if (which == THREAD_TIME)
        return total_time(binder, run, reduction, step);
    if (which == CYCLES)
        return total_cycles(binder, run, reduction, step);
    if (which == THREAD_CALLS)
        *step = add_input(binder, (px_input_spec){run, PX_CALLS_COLUMN, reduction, PX_NONE});
    else if (which == CLOCK_MHZ)
        *step = constant(binder, header->clock_mhz != 0 ? header->clock_mhz : NAN);
    else if (which == VECTOR_SCALE)
        *step = constant(binder, header->vector_bits ? header->vector_bits / 128.0 : NAN);
    else
        *step = add_input(binder, (px_input_spec){run, PX_NO_COLUMN,
                                                  (px_reduction)(PX_THREADS + which - THREADS), PX_NONE});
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
        *step = add_input(binder, spec);
        return PROFFX_OK;
    }
    return lacking(binder, event->name, run);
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
        return lacking(binder, metric->name, forced);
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
    if (!symbol && !builtin)
        return px_binder_refuse_name(binder, node->name, binder->error);
    if (node->run) {
        where.forced = where.chosen = px_run_index(binder->profile, node->run);
        if (where.forced == PX_NONE)
            return px_fail(binder->error, PROFFX_ERROR_LACKING,
                           "there is no run %u; 'proffx info' lists the runs", node->run);
    }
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

static proffx_status program_status(const px_binder *binder) {
    if (binder->program.status == PROFFX_ERROR_LIMIT)
        return px_fail(binder->error, PROFFX_ERROR_LIMIT, "the formulas take more steps than the limit of %d",
                       PX_MAX_STEPS);
    return binder->program.status == PROFFX_OK ? PROFFX_OK : px_no_memory(binder->error);
}

static proffx_status update_origins(px_binder *binder) {
    PX_TRY(program_status(binder));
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

static proffx_status bind_divisor(px_binder *binder, uint32_t origin, divisor by, uint32_t *step) {
    uint32_t steps[PX_MAX_RUNS], count = 0, first = binder->timebase == PROFFX_TIMEBASE_OWN ? origin / 2 : 0;
    uint32_t end =
        binder->timebase == PROFFX_TIMEBASE_MEDIAN ? (uint32_t)binder->profile->run_count : first + 1;
    for (uint32_t run = first; run < end && run < binder->profile->run_count; run++) {
        proffx_status status =
            by == BY_TIME ? total_time(binder, run, PX_LARGEST, &steps[count])
                          : total_cycles(binder, run, origin % 2 ? PX_CMG_MEAN : PX_SUM, &steps[count]);
        count += status == PROFFX_OK;
    }
    if (count == 0)
        return lacking(binder, by == BY_TIME ? "a time" : "a count of cycles",
                       first < binder->profile->run_count ? first : PX_NONE);
    *step = count == 1 ? steps[0] : px_program_median(&binder->program, steps, count);
    return PROFFX_OK;
}

static proffx_status divide_by_own(px_binder *binder, uint32_t value, divisor by, uint32_t *step);

/* The division moves down through sums and scalings until what is below it comes from one run. */
static proffx_status divide_parts(px_binder *binder, px_step whole, divisor by, uint32_t *step) {
    if (whole.op == PX_OP_TO_REAL)
        return divide_by_own(binder, whole.a, by, step);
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
            binder->open[binder->open_count - 1]->name, by == BY_TIME ? "rate" : "share");
    if (left)
        PX_TRY(divide_by_own(binder, whole.a, by, &whole.a));
    if (right)
        PX_TRY(divide_by_own(binder, whole.b, by, &whole.b));
    *step = px_program_apply(&binder->program, whole.op, whole.a, whole.b);
    return PROFFX_OK;
}

static proffx_status descend(px_binder *binder) {
    if (++binder->depth <= DEEPEST_TREE)
        return PROFFX_OK;
    return px_fail(binder->error, PROFFX_ERROR_LIMIT, "'%s' chains more operations than the limit of %d",
                   binder->open[0]->name, DEEPEST_TREE);
}

static proffx_status divide_by_own(px_binder *binder, uint32_t value, divisor by, uint32_t *step) {
    PX_TRY(update_origins(binder));
    *step = px_map_get(&binder->timed, px_pair(value, by));
    if (*step != PX_NONE)
        return PROFFX_OK;
    uint32_t origin = binder->origins[value], below;
    if (origin == MIXED_ORIGIN) {
        PX_TRY(descend(binder));
        PX_TRY(divide_parts(binder, binder->program.steps[value], by, step));
        binder->depth--;
    } else {
        PX_TRY(bind_divisor(binder, origin == NO_ORIGIN ? 0 : origin, by, &below));
        *step = px_program_apply(&binder->program, PX_OP_DIVIDE, value, below);
    }
    return px_map_put(&binder->timed, px_pair(value, by), *step) ? PROFFX_OK : px_no_memory(binder->error);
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
        status = lacking(binder, "all that median() is given", PX_NONE);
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
    const cJSON *target = px_json_member(symbol ? symbol->json : NULL, "target_cmg");
    if (is_call(node, "remote") && (!symbol || symbol->kind != PX_EVENT || !target))
        return refuse_call(binder, node, "takes one of the BUS_WRITE_TOTAL_CMG events");
    if (argument->kind != PX_NODE_NAME || (symbol && symbol->kind != PX_EVENT))
        return refuse_call(binder, node, "takes the name of one counter");
    px_input_spec spec = {.reduction = PX_LARGEST, .except_cmg = PX_NONE};
    if (target && is_call(node, "remote"))
        spec = (px_input_spec){.reduction = PX_CMG_MEAN, .except_cmg = (uint32_t)target->valueint};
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
        return divide_by_own(binder, value, is_call(node, "rate") ? BY_TIME : BY_CYCLES, step);
    uint32_t negated =
        px_program_apply(&binder->program, PX_OP_SUBTRACT, px_program_integer(&binder->program, 0), value);
    *step = px_program_apply(&binder->program, PX_OP_MAX, value, negated);
    return PROFFX_OK;
}

static proffx_status bind_node(px_binder *binder, context where, uint32_t id, uint32_t *step) {
    const px_node *node = &where.formula->nodes[id];
    size_t depth = binder->depth;
    proffx_status status = descend(binder);
    if (status != PROFFX_OK)
        return status;
    if (++binder->visits > 100 * (size_t)PX_MAX_STEPS)
        binder->program.status = PROFFX_ERROR_LIMIT;
    PX_TRY(program_status(binder));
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

static bool is_cycle_share(const px_symbol *symbol) {
    return symbol && strcmp(symbol->unit, "%") == 0 &&
           (px_text_starts(symbol->name, "wait_") || px_text_starts(symbol->name, "commit_"));
}

/* All shares are scaled by one run's time, so that they add up to it. */
static proffx_status convert_share(px_binder *binder, proffx_unit unit, uint32_t forced, px_output *output) {
    px_program *program = &binder->program;
    uint32_t steps[PX_MAX_RUNS], count = 0, first = forced == PX_NONE ? 0 : forced;
    bool median = forced == PX_NONE && binder->timebase == PROFFX_TIMEBASE_MEDIAN;
    for (uint32_t run = first; run < (median ? binder->profile->run_count : first + 1); run++, count++) {
        uint32_t threads = add_input(binder, (px_input_spec){run, PX_NO_COLUMN, PX_THREADS, PX_NONE});
        PX_TRY(unit == PROFFX_UNIT_CYCLES ? total_cycles(binder, run, PX_SUM, &steps[count])
                                          : total_time(binder, run, PX_SUM, &steps[count]));
        if (unit != PROFFX_UNIT_CYCLES)
            steps[count] = px_program_apply(program, PX_OP_DIVIDE, steps[count], threads);
    }
    uint32_t whole = count == 1 ? steps[0] : px_program_median(program, steps, count);
    output->step = px_program_apply(program, PX_OP_DIVIDE,
                                    px_program_apply(program, PX_OP_MULTIPLY, output->step, whole),
                                    px_program_integer(program, 100));
    output->unit = unit == PROFFX_UNIT_CYCLES ? "cycles" : "s";
    return PROFFX_OK;
}

static proffx_status bind_output(px_binder *binder, const char *text, proffx_unit unit, px_output *output) {
    char name[128];
    size_t length = strcspn(text, "@");
    uint64_t run = 0;
    snprintf(name, sizeof name, "%.*s", (int)PX_MIN(length, sizeof name), text);
    if (text[length] &&
        (px_parse_count(text + length + 1, strlen(text + length + 1), &run) || run == 0 || run > PX_MAX_ID))
        return px_fail(binder->error, PROFFX_ERROR_QUERY, "'%.100s': a run number, from 1, must follow '@'",
                       text);
    px_node node = {.kind = PX_NODE_NAME, .name = name, .run = (uint32_t)run};
    PX_TRY(bind_name(binder, (context){NULL, PX_NONE, PX_NONE}, &node,
                     (px_input_spec){.reduction = PX_SUM, .except_cmg = PX_NONE}, &output->step));
    output->symbol = px_binder_find(binder, name);
    output->unit = output->symbol ? output->symbol->unit : px_find_builtin(name)->unit;
    if (unit != PROFFX_UNIT_PERCENT && is_cycle_share(output->symbol) && binder->profile->run_count)
        PX_TRY(convert_share(binder, unit, run ? px_run_index(binder->profile, node.run) : PX_NONE, output));
    return program_status(binder);
}

/* Replaces the binder's terse reason by what to measure, where measuring would help. */
static proffx_status explain_lack(const px_binder *binder, const char *name, proffx_error *error) {
    proffx_error reason = *error;
    uint32_t runs = 0;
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
    px_error_set(error, PROFFX_ERROR_LACKING, NULL, 0,
                 "'%.100s' needs run%s %s, which these files lack: measure %s ('proffx plan --cpu %s %.100s' "
                 "prints the commands)",
                 name, runs & (runs - 1) ? "s" : "", px_buffer_text(&numbers), px_buffer_text(&files),
                 px_json_text(binder->profile->catalog.chip, "name",
                              binder->profile->format ? binder->profile->format->family : ""),
                 name);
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
