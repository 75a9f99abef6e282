/* list: what can be asked. */
#include "query/describe/standing.h"

#include "query/bind/figures.h"
#include "query/evaluate/provider.h"

#include <string.h>

enum { LONG_PROGRAM = 1000 };

static proffx_status list_symbols(px_binder *binder, const px_catalog *catalog, px_symbol_kind kind,
                                  bool available, proffx_table *table, proffx_error *error) {
    for (size_t i = 0; i < catalog->count; i++) {
        const px_symbol *symbol = &catalog->symbols[i];
        px_standing found;
        if (symbol->kind != kind || symbol->traits.hidden || px_binder_find(binder, symbol->name) != symbol ||
            px_binder_figure(binder, symbol->name))
            continue;
        /* Each name costs a pass over the whole program, so that is kept short. */
        if (binder->program.count > LONG_PROGRAM)
            px_binder_forget(binder);
        PX_TRY(px_find_standing(binder, symbol->name, symbol, &found, error));
        if (found.available == available) {
            px_table_put_text(table, symbol->name);
            px_put_standing(table, &found);
            px_table_put_text(table, kind == PX_METRIC ? symbol->unit : symbol->cmg_wide ? "cmg" : "core");
            px_table_put_text(table, kind == PX_METRIC ? symbol->group : symbol->code_text);
            px_table_put_text(table, symbol->description);
        }
        px_standing_clear(&found);
    }
    return PROFFX_OK;
}

static proffx_status list_figures(px_binder *binder, bool available, proffx_table *table,
                                  proffx_error *error) {
    for (size_t i = 0; i < binder->profile->catalog.figure_count; i++) {
        const px_reported *each = &binder->profile->catalog.figures[i];
        px_standing found;
        if (!px_binder_figure(binder, each->name) || px_is_printed(binder->profile, each) != available)
            continue;
        PX_TRY(px_find_standing(binder, each->name, px_binder_find(binder, each->name), &found, error));
        px_table_put_text(table, each->name);
        px_put_standing(table, &found);
        px_table_put_text(table, each->unit);
        px_table_put_text(table, each->group);
        px_table_put_format(table, "%s%s", each->description, available ? " (reported)" : "");
    }
    return PROFFX_OK;
}

static proffx_status list_names(px_binder *binder, px_symbol_kind kind, proffx_table *table,
                                proffx_error *error) {
    px_add_name_columns(table,
                        (const char *[]){"available", "runs", "needs", kind == PX_METRIC ? "unit" : "scope",
                                         kind == PX_METRIC ? "group" : "code", "description", NULL});
    for (int available = 1; available >= 0; available--) {
        if (kind == PX_METRIC)
            PX_TRY(list_figures(binder, available, table, error));
        PX_TRY(list_symbols(binder, &binder->profile->catalog, kind, available, table, error));
        PX_TRY(list_symbols(binder, &binder->defined, kind, available, table, error));
    }
    if (kind == PX_EVENT && *binder->profile->catalog.family.cpu_id)
        px_table_set_text_attribute(table, "cpu_id", binder->profile->catalog.family.cpu_id);
    px_binder_warn(binder, table);
    px_table_warn_all(table, &binder->profile->warnings);
    return PROFFX_OK;
}

static proffx_status list_regions(const proffx_profile *profile, const proffx_query *query,
                                  proffx_table **table, proffx_error *error) {
    *table = NULL;
    PX_TRY(proffx_profile_load(profile, error));
    /* elapsed_median draws on every run, so a region that only one of them has is listed too. */
    proffx_status status =
        proffx_get(profile, "processes,threads,calls,elapsed_time,elapsed_median", query, table, error);
    if (status == PROFFX_ERROR_LACKING)
        status = proffx_get(profile, px_provider_of(profile)->least_region_names, query, table, error);
    if (*table)
        (*table)->kind = "list";
    return status;
}

proffx_status proffx_list(const proffx_profile *profile, const char *what, const proffx_query *query,
                          proffx_table **table, proffx_error *error) {
    if (strcmp(what, "regions") == 0)
        return list_regions(profile, query, table, error);
    px_binder binder;
    proffx_table *result = px_table_new("list");
    proffx_status status = px_binder_init(&binder, profile, px_query_or_default(query), error);
    if (status == PROFFX_OK && strcmp(what, "counters") != 0 && strcmp(what, "metrics") != 0)
        status = px_fail(error, PROFFX_ERROR_ARGUMENT,
                         "cannot list '%.60s'; choose counters, metrics or regions", what);
    if (status == PROFFX_OK)
        status = list_names(&binder, what[0] == 'c' ? PX_EVENT : PX_METRIC, result, error);
    px_binder_clear(&binder);
    return px_table_finish(result, status, table, error);
}
