/* How much of the cycles the verdict of each region stands for, and which peak it is judged by. */
#include "diagnosis/shown.h"

#include "table/rows.h"

#include <math.h>
#include <string.h>

static bool equal(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

/* Nearly every program has a few operations of another precision. */
static double peak_factor(const proffx_table *report, size_t row) {
    double factor = px_get_number(report, PX_REPORT.precision_peak_gflops, row) /
                    px_get_number(report, PX_REPORT.peak_gflops, row);
    return factor > 1.01 ? factor : NAN;
}

/* Returns the first bucket of the next region. */
static size_t add_verdict(proffx_table *verdicts, const proffx_table *report, size_t row, size_t bucket) {
    const proffx_table *buckets = px_get_part(report, &PX_ACCOUNTING.schema);
    double share = 0;
    px_add_row(verdicts);
    for (; bucket < proffx_table_row_count(buckets) &&
           px_compare_row_regions(buckets, bucket, report, row) == 0;
         bucket++) {
        double percent = px_get_number(buckets, PX_ACCOUNTING.percent, bucket);
        if (equal(px_get_text(buckets, PX_ACCOUNTING.group, bucket),
                  px_get_text(report, PX_REPORT.bound, row)))
            share += percent;
        if (equal(px_get_text(buckets, PX_ACCOUNTING.name, bucket),
                  px_get_text(report, PX_REPORT.largest_bucket, row)))
            px_set_real(verdicts, PX_VERDICTS.largest_percent, percent);
    }
    px_set_real(verdicts, PX_VERDICTS.bound_percent, share > 0 ? share : NAN);
    px_set_real(verdicts, PX_VERDICTS.peak_factor, peak_factor(report, row));
    return bucket;
}

void px_add_verdicts(proffx_table *report) {
    proffx_table *verdicts = px_table_of(&PX_VERDICTS.schema, 0);
    for (size_t row = 0, bucket = 0; px_table_is_sound(report) && row < report->row_count; row++)
        bucket = add_verdict(verdicts, report, row, bucket);
    px_table_add_unpublished(report, verdicts);
}
