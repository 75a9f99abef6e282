/* The charts that put the ranks in the order of their times. Both are false when out of memory. */
#ifndef PX_ANSWERS_REPORT_CHART_RANKS_H
#define PX_ANSWERS_REPORT_CHART_RANKS_H

#include "summary/summary.h"

/* The groups of cycle accounting for every thread of a small job, and else for some ranks. */
bool px_add_breakdown(proffx_table *part, const px_summary *summary, size_t region);
/* How many ranks take how long, where they are too many to be seen one by one. */
bool px_add_distribution(proffx_table *part, const px_summary *summary, size_t region);
/* Up to `*count` ranks, evenly spaced from the fastest to the slowest; `*count` becomes how many. */
bool px_spread_ranks(const px_summary *summary, size_t region, uint32_t *ids, size_t *count);

#endif
