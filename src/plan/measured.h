/* What the files that a user already has mean for a plan. */
#ifndef PX_PLAN_MEASURED_H
#define PX_PLAN_MEASURED_H

#include "catalog/recipe.h"
#include "profile/profile.h"

typedef struct px_measured {
    px_job_shape shape; /* zeros where the files are silent */
    bool has_mpi_records, has_samples;
    bool spans_cmgs; /* its processes are fewer than the CMGs that they use */
} px_measured;

/* Reads every file, so that a damaged one fails instead of counting as a run. Warnings go to `plan`. */
proffx_status px_find_measured(const proffx_profile *profile, px_measured *measured, proffx_table *plan,
                               proffx_error *error);

#endif
