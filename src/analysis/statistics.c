#include "analysis/statistics.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_fit.h>
#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

double px_median(double *values, size_t count) {
    return count ? gsl_stats_median(values, 1, count) : NAN;
}

void px_sort_reals(double *values, size_t count) {
    gsl_sort(values, 1, count);
}

double px_mean(const double *values, size_t count) {
    return count ? gsl_stats_mean(values, 1, count) : NAN;
}

/* The squared standard error of a trimmed mean; `*kept` is how many values remain. */
static double trimmed_error(double *values, size_t count, double *kept) {
    size_t trimmed = count * 3 / 10;
    *kept = (double)(count - 2 * trimmed);
    if (count < 2)
        return NAN;
    gsl_sort(values, 1, count);
    for (size_t i = 0; i < trimmed; i++) {
        values[i] = values[trimmed];
        values[count - 1 - i] = values[count - 1 - trimmed];
    }
    return gsl_stats_tss(values, 1, count) / (*kept * (*kept - 1));
}

double px_difference_margin(double *a, size_t a_count, double *b, size_t b_count) {
    double a_kept, b_kept, a_error = trimmed_error(a, a_count, &a_kept),
                           b_error = trimmed_error(b, b_count, &b_kept);
    if (a_count == 0 || b_count == 0 || a_count + b_count < 3)
        return NAN;
    double error = a_error + b_error, freedom;
    if (a_count == 1 || b_count == 1) {
        error = (a_count == 1 ? b_error : a_error) * (double)(a_count + b_count);
        freedom = a_kept + b_kept - 2;
    } else {
        freedom = error * error / (a_error * a_error / (a_kept - 1) + b_error * b_error / (b_kept - 1));
    }
    if (!(error > 0))
        return error;
    return gsl_cdf_tdist_Pinv(0.975, fmin(fmax(freedom, 1), 1000)) * sqrt(error);
}

bool px_fit_line(const double *x, const double *y, const double *weights, size_t count, px_line *line) {
    double covariance[3], residual;
    if (count < 2 || gsl_stats_min(x, 1, count) == gsl_stats_max(x, 1, count))
        return false;
    gsl_fit_wlinear(x, 1, weights, 1, y, 1, count, &line->intercept, &line->slope, covariance, covariance + 1,
                    covariance + 2, &residual);
    double total = gsl_stats_wtss(weights, 1, y, 1, count);
    line->r_squared = total > 0 ? 1 - residual / total : NAN;
    return true;
}
