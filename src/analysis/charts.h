/* The data behind a report's charts: a part of the report each, whose size does not grow with the job. */
#ifndef PX_CHARTS_H
#define PX_CHARTS_H

#include "analysis/summary.h"

/* Adds the parts, with rows for the first few of `regions`, which are rows of `summary->job`. */
proffx_status px_add_charts(proffx_table *report, const px_summary *summary, const size_t *regions,
                            size_t count, proffx_error *error);

#endif
