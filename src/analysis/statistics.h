/* The one place that calls GSL. Arguments are checked here, since GSL's default handler aborts and a library
 * may not replace it. Where a statistic is undefined the result is NaN. */
#ifndef PX_STATISTICS_H
#define PX_STATISTICS_H

#include <stdbool.h>
#include <stddef.h>

/* These two reorder `values`, which hold no NaN. */
double px_median(double *values, size_t count);
void px_sort_reals(double *values, size_t count);
double px_mean(const double *values, size_t count);

/* Half the width of the 95 % confidence interval for the difference between two samples' centres, by Yuen's
 * test on means with 30 % trimmed from each end, so that two disturbed runs in seven do no harm. A sample of
 * one borrows the other's spread. Overwrites both. */
double px_difference_margin(double *a, size_t a_count, double *b, size_t b_count);

typedef struct px_line {
    double intercept, slope, r_squared;
} px_line;

/* Weighted least squares. False unless the x differ. */
bool px_fit_line(const double *x, const double *y, const double *weights, size_t count, px_line *line);

#endif
