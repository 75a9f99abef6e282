#include "query/bind/binder.h"

#include "base/memory.h"
#include "base/text.h"
#include "query/bind/builtins.h"
#include "query/bind/sums.h"

#include <math.h>
#include <string.h>

enum { DEEPEST_TREE = 2200 };

px_input_spec px_input_spec_of(const px_step *step) {
    return (px_input_spec){(px_part)(step->a >> 28), step->a >> 16 & 0xfff, (int)(step->a >> 8 & 0xff) - 1,
                           (px_reduction)(step->a & 0xff), step->b};
}

uint32_t px_bind_input(px_binder *binder, px_input_spec spec, bool real) {
    const px_stored_run *run = spec.part == PX_PART_COUNTERS && spec.run < binder->profile->run_count
                                   ? &binder->profile->runs[spec.run].input
                                   : NULL;
    if (run && run->summed && !px_sum_tells(binder->profile, spec, binder->per_thread)) {
        unsigned cmgs =
            spec.reduction == PX_CMGS && !binder->per_thread ? px_cmgs_of_sum(binder->profile, run) : 0;
        return cmgs ? px_program_integer(&binder->program, cmgs)
                    : px_program_missing(&binder->program, PX_MISSING_NO_PLACEMENT, real);
    }
    uint32_t packed =
        (uint32_t)spec.part << 28 | spec.run << 16 | (uint32_t)(spec.column + 1) << 8 | spec.reduction;
    return px_program_input(&binder->program, packed, spec.except_cmg, real);
}

uint32_t px_bind_column(px_binder *binder, uint32_t run, int column, px_reduction reduction) {
    /* The largest of one thread is its count, which stays a whole number. */
    if (binder->per_thread && reduction == PX_CMG_LARGEST)
        reduction = PX_SUM;
    return px_bind_input(binder, (px_input_spec){PX_PART_COUNTERS, run, column, reduction, PX_NONE},
                         reduction >= PX_CMG_LARGEST && reduction <= PX_COUNTED);
}

uint32_t px_bind_constant(px_binder *binder, double value) {
    if (isnan(value))
        return px_program_missing(&binder->program, PX_MISSING_NO_CONSTANT, false);
    return value >= 0 && value < 1e18 && value == floor(value)
               ? px_program_integer(&binder->program, (uint64_t)value)
               : px_program_real(&binder->program, value);
}

proffx_status px_binder_init(px_binder *binder, const proffx_profile *profile, const proffx_query *query,
                             proffx_error *error) {
    *binder = (px_binder){.profile = profile, .timebase = query->timebase, .of_analysis = query->of_analysis};
    for (size_t i = 0; i < query->definitions.count; i++) {
        PX_TRY(px_catalog_define(&binder->defined, query->definitions.items[i].text, error));
        const char *name = binder->defined.symbols[i].name;
        if (!query->of_analysis && px_catalog_find_own(&profile->catalog, name))
            return px_fail(error, PROFFX_ERROR_QUERY, "the name '%s' is already defined; choose another",
                           name);
    }
    return PROFFX_OK;
}

void px_binder_forget(px_binder *binder) {
    px_program_clear(&binder->program);
    px_map_clear(&binder->bound);
    px_map_clear(&binder->timed);
    free(binder->origins);
    free(binder->quantities);
    *binder = (px_binder){.profile = binder->profile,
                          .defined = binder->defined,
                          .timebase = binder->timebase,
                          .per_thread = binder->per_thread,
                          .splits_ranks = binder->splits_ranks,
                          .of_analysis = binder->of_analysis};
}

void px_binder_retime(px_binder *binder, proffx_timebase timebase) {
    px_map_clear(&binder->bound);
    px_map_clear(&binder->timed);
    binder->timebase = timebase;
}

void px_binder_clear(px_binder *binder) {
    px_binder_forget(binder);
    px_catalog_clear(&binder->defined);
    *binder = (px_binder){0};
}

static bool is_defined_by_query(const px_binder *binder, const px_symbol *symbol) {
    return px_catalog_find_own(&binder->defined, symbol->name) == symbol;
}

static const px_symbol *find_own(const px_binder *binder, const char *name) {
    const px_symbol *symbol = px_catalog_find_own(&binder->defined, name);
    return symbol || binder->of_analysis ? symbol : px_catalog_find_own(&binder->profile->catalog, name);
}

const px_symbol *px_binder_find_in(const px_binder *binder, const px_symbol *owner, const char *name) {
    const px_symbol *own = owner && !owner->from_user ? NULL : find_own(binder, name);
    return own ? own : px_catalog_find(&binder->profile->catalog, name);
}

const px_symbol *px_binder_find(const px_binder *binder, const char *name) {
    return px_binder_find_in(binder, binder->open_count ? binder->open[binder->open_count - 1] : NULL, name);
}

bool px_is_built_in(const px_catalog *catalog, const char *name) {
    return px_catalog_find(catalog, name) || px_find_builtin(name) || px_catalog_find_figure(catalog, name);
}

static void warn_of(const px_catalog *catalog, const px_strings *own, proffx_table *table) {
    for (size_t i = 0; i < own->count; i++) {
        const char *name = own->items[i].text;
        if (px_is_built_in(catalog, name))
            px_table_warn(table, PX_W_name_hidden,
                          "your '%s' hides the built-in one here and in your formulas, but not in built-in "
                          "formulas or analyses; rename yours to have both",
                          name);
    }
}

void px_binder_warn(const px_binder *binder, proffx_table *table) {
    const px_catalog *catalog = &binder->profile->catalog;
    if (binder->stand_in)
        px_table_warn(table, PX_W_stand_in, "%s", binder->stand_in);
    if (binder->of_analysis)
        return;
    warn_of(catalog, &catalog->own.spellings, table);
    warn_of(catalog, &binder->defined.own.spellings, table);
}

const px_reported *px_binder_figure(const px_binder *binder, const char *name) {
    const px_symbol *symbol = px_binder_find(binder, name);
    if (symbol && symbol->from_user)
        return NULL;
    return px_catalog_find_figure(&binder->profile->catalog, symbol ? symbol->name : name);
}

uint32_t px_binder_symbol_id(const px_binder *binder, const px_symbol *symbol) {
    const px_catalog *catalog = &binder->profile->catalog;
    if (is_defined_by_query(binder, symbol))
        return (uint32_t)(catalog->count + (size_t)(symbol - binder->defined.symbols));
    return (uint32_t)(symbol - catalog->symbols);
}

proffx_status px_binder_refuse_name(const px_binder *binder, const char *name, proffx_error *error) {
    char close[320], where[160] = "";
    if (!error)
        return PROFFX_ERROR_QUERY;
    px_catalog_suggest(&binder->profile->catalog, name, close, sizeof close);
    if (binder->open_count)
        snprintf(where, sizeof where, " in the formula of '%s'", binder->open[binder->open_count - 1]->name);
    return px_fail(
        error, PROFFX_ERROR_QUERY,
        "unknown name '%.100s'%s for %s%s%s%s 'proffx list counters' and 'proffx list metrics' show the "
        "choices%s",
        name, where, binder->profile->catalog.family.title, *close ? "; did you mean " : "", close,
        *close ? "?" : ".",
        binder->profile->run_count && px_cpu_is_unnamed(binder->profile)
            ? ". If these files are from an A64FX, add --cpu a64fx"
            : "");
}

proffx_status px_bind_lacking(const px_binder *binder, const char *what, uint32_t run) {
    if (run == PX_NONE)
        return px_fail(binder->error, PROFFX_ERROR_LACKING, "no run holds %s", what);
    px_execution execution = px_execution_at(binder->profile, run);
    return px_fail(binder->error, PROFFX_ERROR_LACKING, "run %u (%s) does not hold %s", execution.number,
                   execution.file, what);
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
