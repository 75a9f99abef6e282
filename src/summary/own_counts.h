/* What event sets of the user's own give, since no analysis knows to ask for it. */
#ifndef PX_SUMMARY_OWN_COUNTS_H
#define PX_SUMMARY_OWN_COUNTS_H

#include "summary/summary.h"

/* Fills `summary->own_counts`, if some run is none of the standard ones of its CPU. */
proffx_status px_gather_own_counts(px_summary *summary, const proffx_profile *profile, px_strings regions,
                                   proffx_error *error);
/* The figure in `column` of them, for a row of `job`. */
double px_own_count(const px_summary *summary, size_t column, size_t region);

#endif
