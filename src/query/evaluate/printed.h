/* Which rows of a text report a query selects. They are picked, never reduced. */
#ifndef PX_QUERY_EVALUATE_PRINTED_H
#define PX_QUERY_EVALUATE_PRINTED_H

#include "query/evaluate/grouping.h"

/* Fails for a level, an id or a combination of them that the report does not print. */
proffx_status px_printed_check(const px_printed *printed, const proffx_query *query, proffx_level level,
                               proffx_error *error);
bool px_scope_is_selected(px_scope scope, const proffx_query *query, proffx_level level);
/* Gives rows to a grouping that has its regions. */
proffx_status px_printed_group(px_grouping *grouping, const px_printed *printed, const proffx_query *query,
                               proffx_error *error);

#endif
