#ifndef PX_SUMMARY_SAMPLES_H
#define PX_SUMMARY_SAMPLES_H

#include "summary/summary.h"

/* Fills `samples` as far as the request and the profile go. It gives the threads of a text report their
 * sampled work if there are samples enough, and warns in `job` of what limits the samples' use. */
proffx_status px_gather_samples(px_summary *summary, const proffx_profile *profile,
                                const px_summary_request *request, proffx_error *error);

#endif
