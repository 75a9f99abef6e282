/* The job's roof, and where each region lies under it. */
#include "analysis/shown.h"

#include "table/rows.h"

#include <math.h>

/* Where the files give no peak, the achieved rate and its part of the peak do. */
static double peak_of(const proffx_table *report, px_number_column peak, px_number_column rate,
                      px_number_column ratio) {
    double given = NAN, implied = NAN, best_ratio = 0;
    for (size_t row = 0; row < report->row_count; row++) {
        given = fmax(given, px_get_number(report, peak, row));
        if (px_get_number(report, ratio, row) > best_ratio) {
            best_ratio = px_get_number(report, ratio, row);
            implied = 100 * px_get_number(report, rate, row) / best_ratio;
        }
    }
    return isnan(given) ? implied : given;
}

/* Where the precision was not measured, a rate above a peak shows that it was at least the next narrower. */
static double top_factor(const proffx_table *report) {
    const proffx_table *verdicts = px_get_part(report, &PX_VERDICTS.schema);
    double top = NAN;
    for (size_t row = 0; row < report->row_count; row++) {
        double ratio = px_get_number(report, PX_REPORT.peak_ratio, row);
        top = fmax(top, px_get_number(verdicts, PX_VERDICTS.peak_factor, row));
        if (ratio > 101 && isnan(px_get_number(report, PX_REPORT.precision_peak_ratio, row)))
            top = fmax(top, ratio > 202 ? 4 : 2);
    }
    return top;
}

static proffx_table *roof_of(const proffx_table *report) {
    proffx_table *roof = px_table_of(&PX_ROOF.schema, 0);
    double flop = peak_of(report, PX_REPORT.peak_gflops, PX_REPORT.gflops, PX_REPORT.peak_ratio);
    double memory = peak_of(report, PX_REPORT.peak_memory_throughput, PX_REPORT.memory_throughput,
                            PX_REPORT.memory_peak_ratio);
    double top = flop * top_factor(report);
    px_add_row(roof);
    px_set_real(roof, PX_ROOF.top_gflops, top);
    px_set_real(roof, PX_ROOF.top_ridge, top / memory);
    px_set_real(roof, PX_ROOF.gflops, flop);
    px_set_real(roof, PX_ROOF.memory_throughput, memory);
    px_set_real(roof, PX_ROOF.ridge, flop / memory);
    return roof;
}

static double intensity_of(const proffx_table *report, size_t row) {
    double gflops = px_get_number(report, PX_REPORT.gflops, row);
    double intensity = px_get_number(report, PX_REPORT.arithmetic_intensity, row);
    if (isnan(intensity))
        intensity = gflops / px_get_number(report, PX_REPORT.memory_throughput, row);
    return gflops > 0 && intensity > 0 ? intensity : NAN;
}

void px_add_roofline(proffx_table *report) {
    if (!px_table_is_sound(report))
        return;
    proffx_table *points = px_table_of(&PX_ROOF_POINTS.schema, 0);
    for (size_t row = 0; row < report->row_count; row++) {
        px_add_row(points);
        px_set_real(points, PX_ROOF_POINTS.intensity, intensity_of(report, row));
    }
    px_table_add_unpublished(report, points);
    px_table_add_unpublished(report, roof_of(report));
}
