/* Values from counters that follow the rules and still would mislead. Both are false when out of memory. */
#ifndef PX_QUERY_EVALUATE_CAVEATS_H
#define PX_QUERY_EVALUATE_CAVEATS_H

#include "query/evaluate/answer.h"

/* Warns where a value is not what its row suggests. */
bool px_note_caveats(proffx_cursor *cursor, const proffx_query *query);
/* Makes a value missing where it combines runs that have different threads behind the row. */
bool px_withhold_unlike(const proffx_cursor *cursor, proffx_table *piece);

#endif
