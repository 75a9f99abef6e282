/* What a report's page shows beyond its text: the parts of table/parts_page.h. */
#ifndef PX_ANSWERS_REPORT_DETAILS_H
#define PX_ANSWERS_REPORT_DETAILS_H

#include "answers/report/thread_rows.h"

typedef struct px_detailing {
    const proffx_profile *profile;
    const proffx_query *query;
    const px_summary *summary;
    const proffx_table *own; /* the user's metrics, a row per region; may be NULL */
    const px_terms *units;
    const size_t *order; /* the rows of the summary's `job`, costliest first */
    unsigned flags;      /* those of proffx_report */
} px_detailing;

/* Adds the figures that the summary needs for the details. False when out of memory. */
bool px_name_details(px_strings *names);
/* Without PROFFX_DETAILS it adds only the job's origin, and reads nothing. */
proffx_status px_add_details(const px_detailing *about, proffx_table *report, proffx_error *error);

#endif
