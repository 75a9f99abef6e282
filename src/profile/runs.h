/* Which events the runs of a job measure, which run is which, and whether they belong together. */
#ifndef PX_RUNS_H
#define PX_RUNS_H

#include "profile/profile.h"

/* Makes the runs of the profile's job its own, with named columns and numbers. The catalog is loaded. */
proffx_status px_runs_adopt(proffx_profile *profile, proffx_error *error);

#endif
