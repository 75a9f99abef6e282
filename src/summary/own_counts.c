#include "summary/own_counts.h"

#include "profile/profile.h"
#include "query/ask/query.h"

#include <string.h>

static bool has_own_sets(const px_summary *summary, const proffx_profile *profile) {
    for (size_t run = 0; profile->catalog.family.run_count && run < summary->run_count; run++)
        if (!summary->runs[run].standard)
            return true;
    return false;
}

/* Times and peaks are there whatever was counted, and a report has them already. */
static bool is_counted(const px_symbol *symbol) {
    return symbol &&
           (symbol->kind == PX_EVENT ? symbol->code_text || symbol->unlisted || !symbol->standard_runs
                                     : strcmp(symbol->group, "time") != 0 && !strstr(symbol->name, "peak_") &&
                                           !strstr(symbol->name, "sustained_"));
}

/* The metrics, which say more, and then the counters. */
static void name_counts(const proffx_table *all, const px_catalog *catalog, px_buffer *names) {
    for (int events = 0; events <= 1; events++) {
        for (size_t i = all->key_count; i < all->column_count; i++) {
            const px_symbol *symbol = px_catalog_find(catalog, px_split_run(all->columns[i].name).name);
            if (is_counted(symbol) && (symbol->kind == PX_EVENT) == events)
                px_buffer_printf(names, "%s,", all->columns[i].name);
        }
    }
}

proffx_status px_gather_own_counts(px_summary *summary, const proffx_profile *profile, px_strings regions,
                                   proffx_error *error) {
    proffx_query query = {.level = PROFFX_LEVEL_APPLICATION, .regions = regions, .of_analysis = true};
    proffx_table *all;
    px_buffer names = {0};
    if (!has_own_sets(summary, profile))
        return PROFFX_OK;
    PX_TRY(proffx_export(profile, &query, &all, error));
    name_counts(all, &profile->catalog, &names);
    proffx_table_free(all);
    proffx_status status =
        names.failed   ? px_no_memory(error)
        : names.length ? proffx_get(profile, px_buffer_text(&names), &query, &summary->own_counts, error)
                       : PROFFX_OK;
    px_buffer_clear(&names);
    for (size_t i = 0; i < proffx_table_warning_count(summary->own_counts); i++)
        if (summary->own_counts->warnings.items[i].code == PX_W_stand_in)
            px_table_warn(summary->about, PX_W_stand_in, "%s", proffx_table_warning(summary->own_counts, i));
    return status;
}

double px_own_count(const px_summary *summary, size_t column, size_t region) {
    px_region which = px_region_at(summary->job, region);
    px_span rows = px_find_region(summary->own_counts, &which);
    return rows.first < rows.end ? proffx_table_number(summary->own_counts, column, rows.first) : NAN;
}
