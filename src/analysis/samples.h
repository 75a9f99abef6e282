#ifndef PX_SAMPLES_H
#define PX_SAMPLES_H

#include "analysis/summary.h"

/* Fills `samples` as far as the request and the profile go. Where the threads' reported times are all their
 * process's, it gives them their sampled work instead, or marks them as indistinct. */
proffx_status px_gather_samples(px_summary *summary, const proffx_profile *profile,
                                const px_summary_request *request, proffx_error *error);

#endif
