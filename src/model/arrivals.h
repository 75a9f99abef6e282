/* Numbers each rank's stay in each region, in order of arrival. A zeroed one is empty.
 *
 * A hash map would do, but at 80,000 ranks each look-up misses the cache. Files mostly give all of a rank's
 * rows together, and then a pair is either its region's latest or new. So the map is filled only when a rank
 * comes back after others. */
#ifndef PX_ARRIVALS_H
#define PX_ARRIVALS_H

#include "base/map.h"

typedef struct px_arrivals {
    uint64_t *pairs; /* (region, process), by number */
    size_t count, capacity;
    uint32_t *latest; /* for each region 1 + the number of its last pair, or 0 */
    size_t region_count, region_capacity;
    uint64_t *seen; /* a bit for each process, which high ids share with low ones */
    uint32_t process;
    bool returned; /* `process` may have had rows before those of the last other one */
    px_map index;  /* of the first pairs */
} px_arrivals;

/* `region` is a dense index. PX_NONE when out of memory. */
uint32_t px_arrivals_number(px_arrivals *arrivals, uint32_t region, uint32_t process);
void px_arrivals_clear(px_arrivals *arrivals);

#endif
