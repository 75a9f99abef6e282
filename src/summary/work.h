/* What stands for a thread's work. A thread that waits for the others takes as long as they do, so its time
 * alone cannot show that the work is even. */
#ifndef PX_SUMMARY_WORK_H
#define PX_SUMMARY_WORK_H

#include "base/memory.h"
#include "summary/summary.h"

/* Chooses each region's measure, and gives its threads their work by it. False when out of memory. */
bool px_measure_work(px_summary *summary);
/* As a report's data names it; NULL for PX_WORK_UNKNOWN. */
const char *px_measure_name(px_measure measure);
/* Steps to the threads of the next rank in a region, starting from a zeroed span. False after the last. */
static inline bool px_next_team(const px_summary *summary, size_t region, px_span *team) {
    const px_thread *threads = summary->threads.items;
    px_span all = summary->threads.of_region[region];
    team->first = team->end = PX_MAX(team->end, all.first);
    while (team->end < all.end && threads[team->end].process == threads[team->first].process)
        team->end++;
    return team->first < team->end;
}

#endif
