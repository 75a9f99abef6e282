#ifndef PX_CURSOR_H
#define PX_CURSOR_H

#include "query/bind.h"
#include "query/grouping.h"

struct proffx_cursor {
    const proffx_profile *profile;
    proffx_level level;
    px_binder binder;
    px_strings names;
    px_output *outputs; /* one for each name */
    size_t output_capacity;
    bool *live;
    px_view view;
    px_grouping grouping;
    proffx_table *notes; /* the kind, attributes and warnings that every piece carries */
    size_t next_row;
    bool started;
};

/* proffx_cursor_open in three steps, so that several questions can share one pass over the files. */
proffx_status px_cursor_bind(const proffx_profile *profile, const char *names, const proffx_query *query,
                             proffx_cursor **cursor, proffx_error *error);
/* Adds what the cursor needs to the filter of each run. Its query must select no threads. */
void px_cursor_want(const proffx_cursor *cursor, px_filter *filters);
/* The view must outlive the cursor. Its pieces carry no caveats, since those rest on single threads. */
proffx_status px_cursor_attach(proffx_cursor *cursor, const px_view *view, const proffx_query *query,
                               proffx_error *error);

/* caveats.c. Both are false when out of memory. */

/* Warns where a value is not what its row suggests. */
bool px_note_caveats(proffx_cursor *cursor, const proffx_query *query);
/* Makes a value missing where it combines runs that have different threads behind the row. */
bool px_withhold_unlike(const proffx_cursor *cursor, proffx_table *piece);

#endif
