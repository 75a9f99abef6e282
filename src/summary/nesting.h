/* Which regions lie within which. The files do not say, so it is read from their counts. */
#ifndef PX_SUMMARY_NESTING_H
#define PX_SUMMARY_NESTING_H

#include "summary/summary.h"

/* Fills `summary->nests`, for a summary of all regions. False when out of memory. */
bool px_find_nesting(px_summary *summary);
/* True if `part` lies within `holder`, directly or not, and holds no region itself. Both are rows of `job`.
 */
bool px_is_innermost_of(const px_summary *summary, size_t part, size_t holder);

#endif
