/* The digests of a comparison side by side, while its table is made. */
#ifndef PX_ANSWERS_COMPARE_COMPARISON_H
#define PX_ANSWERS_COMPARE_COMPARISON_H

#include "pairing/likeness.h"
#include "query/ask/query.h"
#include "table/parts_compare.h"

/* A profile is a row of the listing; a job is one that could be read. */
typedef struct px_comparison {
    const proffx_table *listing;
    const proffx_table *const *digests; /* by profile */
    const proffx_query *query;
    bool reversed;
    px_rulebook rules;
    px_summary *jobs;
    const char **job_names;
    size_t *job_of; /* by profile; PX_ABSENT if it could not be read */
    size_t job_count;
    px_strings further;
    px_matching matching;
    proffx_table *rows, *drawn; /* in the order given */
} px_comparison;

static inline const char *px_profile_name(const px_comparison *state, size_t profile) {
    return px_get_text(state->listing, PX_PROFILES.profile, profile);
}

static inline px_pairing px_compared_pair(const px_comparison *state, size_t region, size_t base,
                                          size_t job) {
    return (px_pairing){.matching = &state->matching,
                        .region = region,
                        .jobs = {base, job},
                        .names = {state->job_names[base], state->job_names[job]},
                        .allows_tuning = true};
}

#endif
