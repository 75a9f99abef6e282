/* Which regions PROFFX_TIMEBASE_AUTO times by the median. */
#ifndef PX_QUERY_EVALUATE_DISTURBANCE_H
#define PX_QUERY_EVALUATE_DISTURBANCE_H

#include "query/evaluate/answer.h"

/* Sets the cursor's `disturbed`, unless no region is. Its view must hold the calls and the time of every run.
 * All ranks are judged, whichever the query selects, so that a row's value does not depend on the others. */
proffx_status px_find_disturbed(proffx_cursor *cursor, proffx_error *error);

#endif
