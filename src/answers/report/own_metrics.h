/* The metrics of the user's files, for a full report. They are an ordinary query's, so no analysis sees them.
 */
#ifndef PX_ANSWERS_REPORT_OWN_METRICS_H
#define PX_ANSWERS_REPORT_OWN_METRICS_H

#include "query/ask/query.h"

/* A column for each that the files can answer, in the rows that `like` selects. NULL if there is none. */
proffx_status px_get_own_metrics(const proffx_profile *profile, const proffx_query *like,
                                 proffx_table **table, proffx_error *error);
/* The metric in a column of that table, or NULL. */
const px_symbol *px_own_metric_at(const proffx_profile *profile, const proffx_table *table, size_t column);

#endif
