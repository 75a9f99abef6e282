#include "analysis/statistics.h"

#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

double px_median(double *values, size_t count) {
    return count ? gsl_stats_median(values, 1, count) : NAN;
}

void px_sort_reals(double *values, size_t count) {
    gsl_sort(values, 1, count);
}

double px_quantile_of_sorted(const double *values, size_t count, double fraction) {
    return count ? gsl_stats_quantile_from_sorted_data(values, 1, count, fraction) : NAN;
}

double px_mean(const double *values, size_t count) {
    return count ? gsl_stats_mean(values, 1, count) : NAN;
}
