/* plan: what it takes to measure a name. */
#include "plan/script.h"
#include "query/bind/needs.h"
#include "query/evaluate/outputs.h"

#include "catalog/playbook.h"
#include "catalog/rulebook.h"
#include "table/rows.h"

#include <string.h>

static bool is_reported(const px_symbol *symbol, const px_rulebook *rules, const px_playbook *book) {
    size_t length = strlen(symbol->name);
    return symbol->traits.bucket_of & PX_FINE ||
           px_strings_find(&rules->figures, symbol->name, length) != PX_NONE ||
           px_strings_find(&book->required_figures, symbol->name, length) != PX_NONE;
}

/* The fine cycle accounting, and the metrics that a report shows or bases its advice on. */
static proffx_status add_report_names(const px_catalog *catalog, const proffx_query *query, bool spans_cmgs,
                                      px_strings *names, proffx_error *error) {
    px_rulebook rules;
    px_playbook book = {0};
    proffx_status status = px_rulebook_load(&rules, error);
    if (status == PROFFX_OK)
        status = px_playbook_load(&book, &query->rule_files, query->encoding, error);
    if (status == PROFFX_OK && spans_cmgs &&
        !px_strings_merge(&book.required_figures, &book.spanning_figures))
        status = px_no_memory(error);
    for (size_t i = 0; status == PROFFX_OK && i < catalog->count; i++) {
        const px_symbol *symbol = &catalog->symbols[i];
        if (!symbol->from_user && is_reported(symbol, &rules, &book) &&
            px_strings_add_text(names, symbol->name) == PX_NONE)
            status = px_no_memory(error);
    }
    px_playbook_clear(&book);
    px_rulebook_clear(&rules);
    return status;
}

static proffx_status bind_names(px_binder *binder, const px_strings *names, proffx_error *error) {
    for (size_t i = 0; i < names->count; i++) {
        px_output output;
        proffx_status status = px_bind(binder, names->items[i].text, PROFFX_UNIT_PERCENT, &output, error);
        PX_TRY(status == PROFFX_ERROR_LACKING ? PROFFX_OK : status);
    }
    if (binder->profile->catalog.family.run_count == 0)
        return px_fail(error, PROFFX_ERROR_QUERY,
                       "this CPU has no standard runs to plan; name another with --cpu");
    return PROFFX_OK;
}

static proffx_status find_runs(const proffx_profile *profile, const char *names, const proffx_query *query,
                               bool from_scratch, bool spans_cmgs, uint32_t *runs, proffx_error *error) {
    px_binder binder;
    px_strings list = {0};
    proffx_status status = px_binder_init(&binder, profile, px_query_or_default(query), error);
    binder.of_analysis = !names;
    if (status == PROFFX_OK)
        status =
            names ? px_split_names(names, &list, error)
                  : add_report_names(&profile->catalog, px_query_or_default(query), spans_cmgs, &list, error);
    if (status == PROFFX_OK)
        status = bind_names(&binder, &list, error);
    if (status == PROFFX_OK)
        status = px_needed_runs(&binder, &list, from_scratch, runs, error);
    px_strings_clear(&list);
    px_binder_clear(&binder);
    return status;
}

static proffx_status plan(const proffx_profile *profile, const char *names, const proffx_query *query,
                          const px_recipe *recipe, unsigned flags, proffx_table *table, proffx_error *error) {
    bool sampling = flags & PROFFX_PLAN_FIPP, have = flags & PROFFX_PLAN_HAVE;
    px_measured measured = {0};
    uint32_t runs = 0;
    if (sampling && *recipe->prepare && !recipe->can_sample)
        return px_fail(error, PROFFX_ERROR_QUERY,
                       "fipp goes with fapp; 'proffx top --help' shows how to sample with perf");
    if (sampling && !recipe->can_sample)
        return px_fail(error, PROFFX_ERROR_QUERY,
                       "the commands of fipp are not known for %s; see 'man fipp' there",
                       profile->catalog.family.title);
    if (have)
        PX_TRY(px_find_measured(profile, &measured, table, error));
    if (!sampling || !names || *names)
        PX_TRY(find_runs(profile, names, query, !have || profile->run_count == 0, measured.spans_cmgs, &runs,
                         error));
    double clock_mhz = have && profile->run_count ? profile->runs->input.header.clock_mhz : 0;
    px_write_plan(table, recipe, &profile->catalog, &measured,
                  &(px_wanted){runs, sampling && !measured.has_samples, !names && !have, clock_mhz});
    return PROFFX_OK;
}

/* NULL for fapp. */
static proffx_status choose_tool(const proffx_profile *profile, const proffx_query *query, unsigned flags,
                                 const char **tool, proffx_error *error) {
    const char *had = px_tool_of(profile) ? px_tool_of(profile) : "fapp",
               *chosen = query->tool ? query->tool : had;
    *tool = strcmp(chosen, "fapp") == 0 ? NULL : chosen;
    if (flags & PROFFX_PLAN_HAVE && profile->run_count && strcmp(chosen, had) != 0)
        return px_fail(
            error, PROFFX_ERROR_QUERY,
            "these runs were made with %s, and would not open beside those of %s; leave out --tool or --have",
            had, chosen);
    return PROFFX_OK;
}

proffx_status proffx_plan_job(const proffx_profile *profile, const char *names, const proffx_query *query,
                              const char *script, unsigned flags, proffx_table **table, proffx_error *error) {
    px_recipe recipe = {0};
    const char *tool;
    proffx_table *result = px_table_of(&PX_PLAN.schema, 0);
    proffx_status status = choose_tool(profile, px_query_or_default(query), flags, &tool, error);
    if (status == PROFFX_OK)
        status = px_recipe_load(&recipe, &profile->catalog.family, script,
                                profile->catalog.family.run_count ? tool : NULL, error);
    if (status == PROFFX_OK)
        status = plan(profile, names, query, &recipe, flags, result, error);
    px_recipe_clear(&recipe);
    return px_table_finish(result, status, table, error);
}

proffx_status proffx_plan(const proffx_profile *profile, const char *names, const proffx_query *query,
                          proffx_table **table, proffx_error *error) {
    return proffx_plan_job(profile, names, query, NULL, 0, table, error);
}
