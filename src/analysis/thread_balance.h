/* How evenly a rank's threads share a region's work, and who stands out. */
#ifndef PX_THREAD_BALANCE_H
#define PX_THREAD_BALANCE_H

#include "analysis/summary.h"

/* `*percent` is the mean work over the largest; NaN where there is nothing to compare. Adds the region's
 * outliers to the table. */
proffx_status px_weigh_threads(const px_summary *summary, size_t region, double *percent,
                               proffx_table *outliers, proffx_error *error);

#endif
