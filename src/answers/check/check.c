/* check: can these numbers be trusted? */
#include "diagnosis/findings/faults.h"
#include "query/ask/query.h"
#include "summary/gather.h"
#include "table/parts.h"

proffx_status proffx_check(const proffx_profile *profile, const proffx_query *query, proffx_table **table,
                           proffx_error *error) {
    px_rulebook rules;
    px_summary summary = {0};
    px_summary_request request = {.rules = &rules,
                                  .regions = px_query_or_default(query)->regions,
                                  .figures = &rules.findings.figures,
                                  .accepts_mismatch = true,
                                  .thread_shares = true};
    proffx_table *result = px_table_new(PX_CHECK.schema.kind);
    proffx_status status = px_rulebook_load(&rules, error);
    if (status == PROFFX_OK)
        status = px_summary_gather(&summary, profile, &request, error);
    if (status == PROFFX_OK) {
        px_find_faults(&summary, &rules, result);
        px_table_warn_all(result, &summary.about->warnings);
    }
    px_summary_clear(&summary);
    px_rulebook_clear(&rules);
    return px_table_finish(result, status, table, error);
}
