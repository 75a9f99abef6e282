/* The regions of several jobs, side by side. */
#ifndef PX_MATCHING_H
#define PX_MATCHING_H

#include "analysis/summary.h"

#define PX_ABSENT SIZE_MAX

typedef struct px_matching {
    px_region *regions; /* sorted; the names belong to the summary */
    size_t count;
    bool numbered, spawned;
    bool by_name; /* some job has no region numbers, and no label occurs twice in one job */
} px_matching;

/* Unites the jobs' regions and keeps those that the patterns select. Free `matching->regions` in any case. */
proffx_status px_match_regions(px_matching *matching, const px_summary *jobs, size_t job_count,
                               const px_strings *patterns, proffx_error *error);
/* The region's row in a job's table, or PX_ABSENT. */
size_t px_matched_row(const px_matching *matching, size_t region, const px_summary *job);
/* The PX_IF_* flags of a table with these regions. */
unsigned px_matched_variant(const px_matching *matching);
/* Starts a row for the region. */
void px_add_matched_row(const px_matching *matching, size_t region, proffx_table *table);

#endif
