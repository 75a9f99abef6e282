/* The one place that calls GSL. Arguments are checked here, since GSL's default handler aborts and a library
 * may not replace it. Where a statistic is undefined the result is NaN. */
#ifndef PX_STATISTICS_H
#define PX_STATISTICS_H

#include <stdbool.h>
#include <stddef.h>

/* These two reorder `values`, which hold no NaN. */
double px_median(double *values, size_t count);
void px_sort_reals(double *values, size_t count);
double px_quantile_of_sorted(const double *values, size_t count, double fraction);
double px_mean(const double *values, size_t count);

#endif
