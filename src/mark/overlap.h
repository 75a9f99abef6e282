/* Finds the regions whose threads ran one after another. A region's time is its slowest thread's, which is
 * the time that passed only if they ran side by side. */
#ifndef PX_MARK_OVERLAP_H
#define PX_MARK_OVERLAP_H

#include "state.h"

/* Calls `found` for each such region, with the number of its threads. Without memory it finds none. */
void px_find_successions(const px_recorder *recorder,
                         void (*found)(void *context, const px_key *region, size_t threads), void *context);

#endif
