#include "stats/statistics.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_fit.h>
#include <gsl/gsl_sf_psi.h>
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

/* Welch's, for a sum of two variances. */
static double joint_freedom(double a, double a_freedom, double b, double b_freedom) {
    return (a + b) * (a + b) / (a * a / a_freedom + b * b / b_freedom);
}

px_noise px_trimmed_noise(double *a, size_t a_count, double *b, size_t b_count) {
    double a_kept, b_kept, a_error = trimmed_error(a, a_count, &a_kept),
                           b_error = trimmed_error(b, b_count, &b_kept);
    if (a_count == 0 || b_count == 0 || a_count + b_count < 3)
        return (px_noise){NAN, NAN};
    if (a_count == 1 || b_count == 1)
        return (px_noise){(a_count == 1 ? b_error : a_error) * (double)(a_count + b_count),
                          a_kept + b_kept - 2};
    return (px_noise){a_error + b_error, joint_freedom(a_error, a_kept - 1, b_error, b_kept - 1)};
}

/* The variance of the median of standard normal values: exact for one and two, in the limit pi / 2n, and
 * within 3 % between. */
static double median_variance(size_t count) {
    const double half_pi = 1.5707963267948966;
    return half_pi / ((double)count + (half_pi - 1) * (count % 2 ? 1 : 2));
}

px_noise px_median_noise(const double *a, size_t a_count, const double *b, size_t b_count) {
    if (a_count == 0 || b_count == 0 || a_count + b_count < 3)
        return (px_noise){NAN, NAN};
    double a_spread = a_count > 1 ? gsl_stats_variance(a, 1, a_count) : gsl_stats_variance(b, 1, b_count),
           b_spread = b_count > 1 ? gsl_stats_variance(b, 1, b_count) : a_spread,
           a_error = a_spread * median_variance(a_count), b_error = b_spread * median_variance(b_count);
    return (px_noise){a_error + b_error,
                      a_count == 1 || b_count == 1
                          ? (double)(a_count + b_count - 2)
                          : joint_freedom(a_error, (double)a_count - 1, b_error, (double)b_count - 1)};
}

static bool is_estimate(px_noise noise) {
    return noise.variance > 0 && isfinite(noise.variance) && noise.freedom > 0.5 && isfinite(noise.freedom);
}

/* How far the logarithm of an estimated variance falls short, on average. */
static double log_bias(double freedom) {
    return log(freedom / 2) - gsl_sf_psi(freedom / 2);
}

/* The typical variance, by the moments of the logarithms, as in Smyth's moderated t-test. The more they
 * scatter beyond what their own degrees of freedom explain, the fewer it gets; at most one for each other
 * estimate. */
static px_noise typical_noise(const px_noise *noises, size_t count) {
    double used = 0, sum = 0, squares = 0, explained = 0;
    for (const px_noise *each = noises; each < noises + count; each++) {
        if (!is_estimate(*each))
            continue;
        double value = log(each->variance) + log_bias(each->freedom);
        used++;
        sum += value;
        squares += value * value;
        explained += gsl_sf_psi_1(each->freedom / 2);
    }
    if (used < 2)
        return (px_noise){0, 0};
    double excess = (squares - sum * sum / used) / (used - 1) - explained / used;
    /* This solves psi_1(f / 2) = excess, with psi_1(x) taken as 1/x + 1/2x^2. */
    double freedom = fmin(excess > 0 ? (1 + sqrt(1 + 2 * excess)) / excess : INFINITY, used - 1);
    return (px_noise){exp(sum / used - log_bias(freedom)), freedom};
}

/* One noisy region among quiet ones keeps its own variance. */
void px_pool_noise(px_noise *noises, size_t count) {
    px_noise typical = typical_noise(noises, count);
    for (px_noise *each = noises; each < noises + count; each++) {
        if (!is_estimate(*each))
            continue;
        double freedom = each->freedom + typical.freedom,
               blend = (each->freedom * each->variance + typical.freedom * typical.variance) / freedom;
        *each = (px_noise){fmax(each->variance, blend), freedom};
    }
}

double px_margin(px_noise noise, double tail) {
    if (!(noise.variance > 0))
        return noise.variance;
    return gsl_cdf_tdist_Qinv(tail, fmin(fmax(noise.freedom, 1), 1000)) * sqrt(noise.variance);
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
