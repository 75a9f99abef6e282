/* The regions of several jobs, side by side. Regions pair by label and number; a label that has one number in
 * each job pairs whatever the numbers are; and the query's matches overrule both. */
#ifndef PX_PAIRING_MATCHING_H
#define PX_PAIRING_MATCHING_H

#include "summary/summary.h"

#define PX_ABSENT SIZE_MAX

/* A zeroed matching is empty. It borrows the summaries. */
typedef struct px_matching {
    const px_summary *jobs;
    size_t job_count;
    px_region *regions; /* sorted, and named as in the first job that has them */
    size_t *rows;       /* for each region, its row in each job */
    size_t count;
    bool numbered, spawned;
} px_matching;

/* Keeps the regions that the query selects under any job's name for them. In a match OLD=NEW, OLD is of the
 * first job and NEW of the others. Clear the matching in any case. */
proffx_status px_match_regions(px_matching *matching, const px_summary *jobs, size_t job_count,
                               const proffx_query *query, proffx_error *error);
void px_matching_clear(px_matching *matching);
/* The region's row in the table of the job with that index, or PX_ABSENT. */
size_t px_matched_row(const px_matching *matching, size_t region, size_t job);
/* A figure of the region in that job; NaN if either is absent. */
double px_matched_cell(const px_matching *matching, size_t region, size_t job, const char *name);
/* Adds the job's own label and number for the region, if they are not the matching's. */
void px_say_other_name(const px_matching *matching, size_t region, size_t job, px_buffer *text);
/* The PX_IF_* flags of a table with these regions. */
unsigned px_matched_variant(const px_matching *matching);
/* Starts a row for the region. */
void px_add_matched_row(const px_matching *matching, size_t region, proffx_table *table);

#endif
