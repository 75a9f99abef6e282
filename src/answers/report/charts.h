/* The data behind a report's charts: a part of the report each, whose size does not grow with the job. */
#ifndef PX_ANSWERS_REPORT_CHARTS_H
#define PX_ANSWERS_REPORT_CHARTS_H

#include "summary/summary.h"

enum { PX_CHART_COUNT = 3 };

/* Makes the parts, with rows for the first few of `regions`, which are rows of `summary->job`. The caller
 * owns them, also after a failure. */
proffx_status px_make_charts(proffx_table *parts[PX_CHART_COUNT], const px_summary *summary,
                             const size_t *regions, size_t count, proffx_error *error);

#endif
