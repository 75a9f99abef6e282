/* Which rows of each counter run stand behind each row of an answer. */
#ifndef PX_QUERY_EVALUATE_MEMBERS_H
#define PX_QUERY_EVALUATE_MEMBERS_H

#include "query/evaluate/grouping.h"

/* Gives rows to a grouping that has its regions. */
proffx_status px_group_members(px_grouping *grouping, const px_view *view, size_t run_count,
                               const proffx_query *query, proffx_error *error);

#endif
