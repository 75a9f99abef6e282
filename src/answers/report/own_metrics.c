#include "answers/report/own_metrics.h"

#include "query/evaluate/cursor.h"

static bool name_own_metrics(const proffx_profile *profile, const proffx_query *query, px_buffer *names) {
    for (size_t i = 0; i < profile->catalog.count; i++) {
        const px_symbol *symbol = &profile->catalog.symbols[i];
        proffx_cursor *trial;
        if (!symbol->from_user || symbol->traits.hidden)
            continue;
        proffx_status status = px_cursor_bind(profile, symbol->name, query, &trial, NULL);
        proffx_cursor_free(trial);
        names->failed |= status == PROFFX_ERROR_MEMORY;
        if (status == PROFFX_OK)
            px_buffer_printf(names, "%s,", symbol->name);
    }
    return names->length > 0;
}

/* elapsed_median draws on every run, and so gives the rows that the report has. */
proffx_status px_get_own_metrics(const proffx_profile *profile, const proffx_query *like,
                                 proffx_table **table, proffx_error *error) {
    proffx_query query = {.level = like->level,
                          .regions = like->regions,
                          .processes = like->processes,
                          .threads = like->threads};
    px_buffer names = {0};
    bool any = name_own_metrics(profile, &query, &names);
    px_buffer_put(&names, "elapsed_median");
    *table = NULL;
    proffx_status status = names.failed ? px_no_memory(error)
                           : any        ? proffx_get(profile, px_buffer_text(&names), &query, table, error)
                                        : PROFFX_OK;
    px_buffer_clear(&names);
    return status;
}

const px_symbol *px_own_metric_at(const proffx_profile *profile, const proffx_table *table, size_t column) {
    return px_catalog_find_own(&profile->catalog, proffx_table_column_name(table, column));
}
