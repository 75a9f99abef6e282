/* What a profile says about its job and its runs. */
#ifndef PX_PROFILE_FACTS_H
#define PX_PROFILE_FACTS_H

#include "profile/outline.h"

typedef struct px_job_facts {
    px_strings labels;
    px_outline first;
    size_t threads, spawns;
    uint32_t missing_runs;
    const char *cpu;
} px_job_facts;

/* The view holds every run. False when out of memory; clear the labels in any case. */
bool px_gather_facts(const proffx_profile *profile, const px_view *view, px_job_facts *facts);
/* Sets them as attributes. */
void px_describe_facts(const proffx_profile *profile, const px_job_facts *facts, proffx_table *table);
/* The application's; NULL, and NaN, if the report does not print it. */
const px_cost_block *px_total_cost(const px_printed *printed);
double px_whole_time(const px_printed *printed);

#endif
