/* For the analyses, which ask many questions of one job. */
#ifndef PX_QUERY_EVALUATE_CURSOR_H
#define PX_QUERY_EVALUATE_CURSOR_H

#include "query/evaluate/answer.h"

/* proffx_cursor_open in three steps, so that several questions can share one pass over the files.
 * These take the query's `timebase` for every region, disturbed or not. */
proffx_status px_cursor_bind(const proffx_profile *profile, const char *names, const proffx_query *query,
                             proffx_cursor **cursor, proffx_error *error);
/* Adds what the cursor needs to the filter of each run. Its query must select no threads. */
void px_cursor_want(const proffx_cursor *cursor, px_filter *filters);
/* The view must outlive the cursor. Its pieces carry no caveats, since those rest on single threads. */
proffx_status px_cursor_attach(proffx_cursor *cursor, const px_view *view, const proffx_query *query,
                               proffx_error *error);

#endif
