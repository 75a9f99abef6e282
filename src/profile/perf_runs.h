/* What the runs of `perf stat` and `proffx record` need from their CPU's catalog. */
#ifndef PX_PERF_RUNS_H
#define PX_PERF_RUNS_H

#include "profile/profile.h"

/* Call it before the columns are named. Refuses a CPU that perf cannot have measured. */
proffx_status px_prepare_perf_runs(proffx_profile *profile, proffx_error *error);
/* True if that spelling of an event means nothing else. */
bool px_can_alias(const px_catalog *catalog, const char *name);

#endif
