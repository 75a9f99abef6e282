#include "base/error.h"

proffx_status proffx_top(const proffx_profile *profile, const proffx_query *query, proffx_by by, size_t limit,
                         unsigned flags, proffx_table **table, proffx_error *error) {
    (void)profile, (void)query, (void)by, (void)limit, (void)flags;
    *table = NULL;
    return px_fail(error, PROFFX_ERROR_LACKING, "this profile has no sampled costs");
}

proffx_status proffx_calls(const proffx_profile *profile, const proffx_query *query, double threshold,
                           unsigned flags, proffx_table **table, proffx_error *error) {
    (void)threshold;
    return proffx_top(profile, query, PROFFX_BY_PROCEDURE, 0, flags, table, error);
}
