/* The warnings of several jobs in one answer, each said once. */
#ifndef PX_PAIRING_JOB_WARNINGS_H
#define PX_PAIRING_JOB_WARNINGS_H

#include "summary/summary.h"

/* `names` says what to call each job; if NULL, they go by their paths. Lack of memory fails the table. */
void px_pass_on_job_warnings(const px_summary *jobs, size_t count, const char *const *names,
                             proffx_table *table);
/* The same, but each starts with how many of `total` profiles it concerns. */
void px_count_job_warnings(const px_summary *jobs, size_t count, const char *const *names, size_t total,
                           proffx_table *table);

#endif
