/* Making a summary. This, and the files that it calls, are all of the analyses that see a profile. */
#ifndef PX_SUMMARY_GATHER_H
#define PX_SUMMARY_GATHER_H

#include "summary/summary.h"

/* Reads each file once. Clear the summary even after a failure. */
proffx_status px_summary_gather(px_summary *summary, const proffx_profile *profile,
                                const px_summary_request *request, proffx_error *error);

/* Several jobs: open profiles, or else a path each. */
typedef struct px_job_list {
    const proffx_profile *const *profiles;
    const char *const *paths;
    const proffx_options *options;
} px_job_list;

/* The same for one job of a list. A path is opened, and dropped again once it is summarised. */
proffx_status px_summary_gather_listed(px_summary *summary, const px_job_list *list, size_t index,
                                       const px_summary_request *request, proffx_error *error);

#endif
