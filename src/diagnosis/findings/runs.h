#ifndef PX_DIAGNOSIS_FINDINGS_RUNS_H
#define PX_DIAGNOSIS_FINDINGS_RUNS_H

#include "diagnosis/findings/findings.h"

/* Finds where the runs of a region took other times, or had other threads or calls. */
void px_check_runs(px_checker *state);

#endif
