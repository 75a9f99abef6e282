/* The figures of a few single threads. They take a pass of their own over the files, so that a summary need
 * not keep every count of every thread. */
#ifndef PX_ANSWERS_REPORT_THREAD_ROWS_H
#define PX_ANSWERS_REPORT_THREAD_ROWS_H

#include "catalog/playbook.h"
#include "query/ask/query.h"
#include "summary/summary.h"

typedef struct px_thread_request {
    const px_summary *summary;
    const proffx_query *choice; /* its regions, processes and threads */
    const px_terms *units;
    const bool *regions; /* for each row of the summary's `job`, whether to keep it */
    bool every_metric;
} px_thread_request;

/* Fills `legend` and makes `*threads`, as table/parts_page.h has them. Free the table even after a failure.
 */
proffx_status px_read_threads(const proffx_profile *profile, const px_thread_request *request,
                              proffx_table *legend, proffx_table **threads, proffx_error *error);

#endif
