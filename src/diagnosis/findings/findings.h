/* What the checks share: the region under scrutiny, and the table that they write to. */
#ifndef PX_DIAGNOSIS_FINDINGS_FINDINGS_H
#define PX_DIAGNOSIS_FINDINGS_FINDINGS_H

#include "summary/summary.h"

#define PX_NO_REGION SIZE_MAX

typedef struct px_checker {
    const px_summary *summary;
    proffx_table *table;
    size_t region; /* a row of the job table, or PX_NO_REGION for the job as a whole */
    px_span ranks;
    const uint64_t *processes; /* of each row of the ranks */
    bool repeat[PX_MAX_RUNS];  /* the runs that should be made again */
} px_checker;

/* Of a finding that says how well the runs agree. `all` has a program's start and end, which vary, and that
 * does no harm to the marked regions beside it. */
const char *px_severity_of_noise(const px_checker *state);
/* Starts a row, whose detail the caller sets. `run` is an index; it and `process` may be PX_NONE. */
void px_add_finding(const px_checker *state, const char *severity, const char *kind, uint32_t process,
                    uint32_t run);

#endif
