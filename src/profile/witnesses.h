/* What the runs of a job say about each other: their dates, and each region's totals. */
#ifndef PX_WITNESSES_H
#define PX_WITNESSES_H

#include "profile/profile.h"

/* The runs that were read. A run is here an index into `runs`. */
typedef struct px_witnesses {
    const proffx_profile *profile;
    px_rows *const *rows;
    size_t runs[PX_MAX_RUNS], count;
} px_witnesses;

void px_witnesses_init(px_witnesses *all, const proffx_profile *profile, px_rows *const *rows);

/* Each fills a value for each run, NaN where it has none. Dates are in seconds; the rest add over threads. */
void px_witness_dates(const px_witnesses *all, double *out);
void px_witness_seconds(const px_witnesses *all, const px_region *region, double *out);
void px_witness_calls(const px_witnesses *all, const px_region *region, double *out);
void px_witness_instructions(const px_witnesses *all, const px_region *region, double *out);

/* One run counts more of a kind of operation than another counts of all kinds. */
typedef struct px_contradiction {
    const char *part, *whole;
    size_t part_run, whole_run;
} px_contradiction;

/* Finds the one at or after `*next`, which starts at 0. False if there is no more. */
bool px_next_contradiction(const px_witnesses *all, const px_region *region, size_t *next,
                           px_contradiction *out);

#endif
