/* plan: what it takes to measure a name. */
#include "query/needs.h"
#include "query/outputs.h"

#include "catalog/rulebook.h"
#include "table/rows.h"

#include <string.h>

static bool is_reported(const px_symbol *symbol, const px_rulebook *rules) {
    size_t length = strlen(symbol->name);
    return symbol->traits.bucket_of & PX_FINE ||
           px_strings_find(&rules->figures, symbol->name, length) != PX_NONE ||
           px_strings_find(&rules->advice.figures, symbol->name, length) != PX_NONE;
}

/* The fine cycle accounting, and the metrics that a report shows or bases its advice on. */
static proffx_status add_report_names(const px_catalog *catalog, px_strings *names, proffx_error *error) {
    px_rulebook rules;
    proffx_status status = px_rulebook_load(&rules, error);
    for (size_t i = 0; status == PROFFX_OK && i < catalog->count; i++) {
        const px_symbol *symbol = &catalog->symbols[i];
        if (!symbol->from_user && is_reported(symbol, &rules) &&
            px_strings_add_text(names, symbol->name) == PX_NONE)
            status = px_no_memory(error);
    }
    px_rulebook_clear(&rules);
    return status;
}

static void put_run(proffx_table *table, const px_family *family, unsigned run) {
    const px_text_column columns[PX_RUN_TEXT_COUNT] = {
        [PX_RUN_FILE] = PX_PLAN.file, [PX_RUN_MEASURE] = PX_PLAN.measure, [PX_RUN_CONVERT] = PX_PLAN.convert};
    px_add_row(table);
    px_set_count(table, PX_PLAN.run, run);
    for (px_run_text i = 0; i < PX_RUN_TEXT_COUNT; i++) {
        char text[256];
        px_family_run_text(family, i, run, text, sizeof text);
        px_set_text(table, columns[i], text);
    }
}

static proffx_status plan(px_binder *binder, const px_strings *names, proffx_table *table,
                          proffx_error *error) {
    const px_catalog *catalog = &binder->profile->catalog;
    uint32_t runs;
    for (size_t i = 0; i < names->count; i++) {
        px_output output;
        proffx_status status = px_bind(binder, names->items[i].text, PROFFX_UNIT_PERCENT, &output, error);
        PX_TRY(status == PROFFX_ERROR_LACKING ? PROFFX_OK : status);
    }
    if (catalog->family.run_count == 0)
        return px_fail(error, PROFFX_ERROR_QUERY,
                       "this CPU has no standard runs to plan; name another with --cpu");
    PX_TRY(px_needed_runs(binder, names, true, &runs, error));
    for (; runs; runs &= runs - 1)
        put_run(table, &catalog->family, (unsigned)__builtin_ctz(runs) + 1);
    return PROFFX_OK;
}

proffx_status proffx_plan(const proffx_profile *profile, const char *names, const proffx_query *query,
                          proffx_table **table, proffx_error *error) {
    px_binder binder;
    px_strings list = {0};
    proffx_table *result = px_table_of(&PX_PLAN.schema, 0);
    proffx_status status = px_binder_init(&binder, profile, px_query_or_default(query), error);
    if (status == PROFFX_OK)
        status =
            names ? px_split_names(names, &list, error) : add_report_names(&profile->catalog, &list, error);
    if (status == PROFFX_OK)
        status = plan(&binder, &list, result, error);
    px_strings_clear(&list);
    px_binder_clear(&binder);
    return px_table_finish(result, status, table, error);
}
