/* The one place that calls GSL. Arguments are checked here, since GSL's default handler aborts and a library
 * may not replace it. Where a statistic is undefined the result is NaN. */
#ifndef PX_STATS_STATISTICS_H
#define PX_STATS_STATISTICS_H

#include <stdbool.h>
#include <stddef.h>

/* These two reorder `values`, which hold no NaN. */
double px_median(double *values, size_t count);
void px_sort_reals(double *values, size_t count);
double px_mean(const double *values, size_t count);

/* How much the difference between two samples' centres varies. */
typedef struct px_noise {
    double variance; /* NaN with fewer than three values in all */
    double freedom;  /* the degrees of freedom of that estimate */
} px_noise;

/* Of means with 30 % trimmed from each end (Yuen), so that two disturbed runs in seven do no harm. Overwrites
 * both samples. Here and below, a sample of one borrows the other's spread. */
px_noise px_trimmed_noise(double *a, size_t a_count, double *b, size_t b_count);
/* Of medians, from the spread of all the values, which are taken to be normal. */
px_noise px_median_noise(const double *a, size_t a_count, const double *b, size_t b_count);
/* Lets many estimates firm each other up, as far as they are alike. No variance is lowered. */
void px_pool_noise(px_noise *noises, size_t count);
/* The difference that noise exceeds, in a given direction, with the probability `tail`. */
double px_margin(px_noise noise, double tail);

typedef struct px_line {
    double intercept, slope, r_squared;
} px_line;

/* Weighted least squares. False unless the x differ. */
bool px_fit_line(const double *x, const double *y, const double *weights, size_t count, px_line *line);

#endif
