/* The members of a summary that no query gives. Running out of memory may only mark `about` as failed. */
#ifndef PX_SUMMARY_SURVEY_H
#define PX_SUMMARY_SURVEY_H

#include "query/bind/binder.h"
#include "summary/summary.h"

/* What the headers and the catalog tell before any row is read: the runs, the limits and the metrics. */
proffx_status px_survey_profile(px_summary *summary, px_binder *binder, const px_summary_request *request,
                                proffx_error *error);
/* The job's size, placement and faults. The view holds every run, and `summary->job` is filled. */
void px_survey_rows(px_summary *summary, const proffx_profile *profile, const px_view *view);

#endif
