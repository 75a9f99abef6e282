/* The job's roofs, and where each region lies under them. */
#include "diagnosis/shown.h"

#include "base/memory.h"
#include "table/parts_plot.h"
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

static double most_of(const proffx_table *report, px_number_column column) {
    double most = NAN;
    for (size_t row = 0; row < report->row_count; row++)
        most = fmax(most, px_get_number(report, column, row));
    return most;
}

/* Half precision is a remainder over two runs, so a few percent of it may be their noise. */
static bool is_in_use(const proffx_table *report, px_number_column flop) {
    for (size_t row = 0; row < report->row_count; row++) {
        double all = px_get_number(report, PX_REPORT.flop_double, row) +
                     px_get_number(report, PX_REPORT.flop_single, row) +
                     fmax(px_get_number(report, PX_REPORT.flop_half, row), 0);
        if (px_get_number(report, flop, row) > 0.05 * all)
            return true;
    }
    return false;
}

/* Double precision is always there, since peak_ratio is a part of it. */
static void put_ceilings(proffx_table *roofs, const proffx_table *report, double peak) {
    const struct {
        px_number_column roof, flop;
        double lanes; /* for each of double precision */
    } narrower[] = {{PX_ROOFS.single_roof, PX_REPORT.flop_single, 2},
                    {PX_ROOFS.half_roof, PX_REPORT.flop_half, 4}};
    bool measured = !isnan(most_of(report, PX_REPORT.precision_peak_gflops));
    px_set_real(roofs, PX_ROOFS.double_roof, peak);
    for (size_t i = 0; i < PX_COUNT(narrower); i++)
        if (measured ? is_in_use(report, narrower[i].flop) : top_factor(report) == narrower[i].lanes)
            px_set_real(roofs, narrower[i].roof, peak * narrower[i].lanes);
}

/* What a whole CMG sustains says nothing of cores so few that they cannot even read L2 that fast. */
static void put_slopes(proffx_table *roofs, const proffx_table *report, double memory) {
    double l2 = most_of(report, PX_REPORT.peak_l2_throughput),
           sustained = most_of(report, PX_REPORT.sustained_memory_throughput);
    px_set_real(roofs, PX_ROOFS.memory_roof, memory);
    px_set_real(roofs, PX_ROOFS.sustained_roof, sustained > 0 && sustained < l2 ? sustained : NAN);
    px_set_real(roofs, PX_ROOFS.l2_roof, l2 > 0 ? l2 : NAN);
}

static proffx_table *roofs_of(const proffx_table *report) {
    proffx_table *roofs = px_table_of(&PX_ROOFS.schema, 0);
    double flop = peak_of(report, PX_REPORT.peak_gflops, PX_REPORT.gflops, PX_REPORT.peak_ratio);
    double memory = peak_of(report, PX_REPORT.peak_memory_throughput, PX_REPORT.memory_throughput,
                            PX_REPORT.memory_peak_ratio);
    if (!(flop > 0 && memory > 0))
        return roofs;
    px_add_row(roofs);
    put_ceilings(roofs, report, flop);
    put_slopes(roofs, report, memory);
    return roofs;
}

static double l2_intensity_of(const proffx_table *report, size_t row) {
    double intensity =
        px_get_number(report, PX_REPORT.gflops, row) / px_get_number(report, PX_REPORT.l2_throughput, row);
    return intensity > 0 && px_get_number(report, PX_REPORT.peak_l2_throughput, row) > 0 ? intensity : NAN;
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
        px_set_real(points, PX_ROOF_POINTS.l2_intensity, l2_intensity_of(report, row));
    }
    px_table_add_unpublished(report, points);
    px_table_add_unpublished(report, roofs_of(report));
}
