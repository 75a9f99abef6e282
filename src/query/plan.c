/* plan: what it takes to measure a name. */
#include "query/bind.h"

#include "base/memory.h"

#include <string.h>

/* The fine cycle accounting and the figures that the catalog's "report" lists. */
static bool add_report_names(const px_catalog *catalog, px_strings *names) {
    bool sound = true;
    for (size_t i = 0; i < catalog->count; i++)
        if (strcmp(px_json_text(catalog->symbols[i].json, "accounting", "coarse"), "coarse") != 0)
            sound &= px_strings_add_text(names, catalog->symbols[i].name) != PX_NONE;
    PX_JSON_EACH (name, catalog->family, "report")
        sound &= px_strings_add_text(names, name->valuestring) != PX_NONE;
    return sound;
}

static proffx_status plan(px_binder *binder, const px_strings *names, proffx_table *table,
                          proffx_error *error) {
    static const char *const patterns[] = {"file", "measure", "convert"};
    const px_catalog *catalog = &binder->profile->catalog;
    uint32_t runs;
    for (size_t i = 0; i < names->count; i++) {
        px_output output;
        proffx_status status = px_bind(binder, names->items[i].text, PROFFX_UNIT_PERCENT, &output, error);
        PX_TRY(status == PROFFX_ERROR_LACKING ? PROFFX_OK : status);
    }
    if (catalog->standard_run_count == 0)
        return px_fail(error, PROFFX_ERROR_QUERY,
                       "this CPU has no standard runs to plan; name another with --cpu");
    PX_TRY(px_needed_runs(binder, names, true, &runs, error));
    px_table_add_key(table, "run", PROFFX_TYPE_U64);
    for (size_t i = 0; i < PX_COUNT(patterns); i++)
        px_table_add_column(table, patterns[i], PROFFX_TYPE_STRING, NULL);
    for (; runs; runs &= runs - 1) {
        unsigned run = (unsigned)__builtin_ctz(runs) + 1;
        px_table_put_u64(table, run);
        for (size_t i = 0; i < PX_COUNT(patterns); i++) {
            char text[256];
            px_catalog_fill(catalog, patterns[i], run, text, sizeof text);
            px_table_put_text(table, text);
        }
    }
    return PROFFX_OK;
}

proffx_status proffx_plan(const proffx_profile *profile, const char *names, const proffx_query *query,
                          proffx_table **table, proffx_error *error) {
    px_binder binder;
    px_strings list = {0};
    proffx_table *result = px_table_new("plan");
    proffx_status status = px_binder_init(&binder, profile, px_query_or_default(query), error);
    if (status == PROFFX_OK && names)
        status = px_split_names(names, &list, error);
    else if (status == PROFFX_OK && !add_report_names(&profile->catalog, &list))
        status = px_no_memory(error);
    if (status == PROFFX_OK)
        status = plan(&binder, &list, result, error);
    px_strings_clear(&list);
    px_binder_clear(&binder);
    return px_table_finish(result, status, table, error);
}
