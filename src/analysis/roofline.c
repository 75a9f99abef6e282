/* The job's roofs, and where each region lies under them. */
#include "analysis/shown.h"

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

static void add_ceiling(proffx_table *roofs, const char *name, double gflops) {
    px_add_row(roofs);
    px_set_text(roofs, PX_ROOFS.name, name);
    px_set_real(roofs, PX_ROOFS.gflops, gflops);
}

/* Double precision is always there, since peak_ratio is a part of it. */
static void add_ceilings(proffx_table *roofs, const proffx_table *report, double peak) {
    const struct {
        const char *name;
        px_number_column flop;
        double lanes; /* for each of double precision */
    } narrower[] = {{"single", PX_REPORT.flop_single, 2}, {"half", PX_REPORT.flop_half, 4}};
    bool measured = !isnan(most_of(report, PX_REPORT.precision_peak_gflops));
    add_ceiling(roofs, "double", peak);
    for (size_t i = 0; i < PX_COUNT(narrower); i++)
        if (measured ? is_in_use(report, narrower[i].flop) : top_factor(report) == narrower[i].lanes)
            add_ceiling(roofs, narrower[i].name, peak * narrower[i].lanes);
}

static void add_slope(proffx_table *roofs, const char *name, double throughput) {
    if (!(throughput > 0))
        return;
    px_add_row(roofs);
    px_set_text(roofs, PX_ROOFS.name, name);
    px_set_real(roofs, PX_ROOFS.throughput, throughput);
}

/* What a whole CMG sustains says nothing of cores so few that they cannot even read L2 that fast. */
static proffx_table *roofs_of(const proffx_table *report, const proffx_table *roof) {
    proffx_table *roofs = px_table_of(&PX_ROOFS.schema, 0);
    double l2 = most_of(report, PX_REPORT.peak_l2_throughput),
           sustained = most_of(report, PX_REPORT.sustained_memory_throughput);
    if (!(px_get_number(roof, PX_ROOF.ridge, 0) > 0))
        return roofs;
    add_ceilings(roofs, report, px_get_number(roof, PX_ROOF.gflops, 0));
    add_slope(roofs, PX_MEMORY_ROOF, px_get_number(roof, PX_ROOF.memory_throughput, 0));
    add_slope(roofs, PX_SUSTAINED_ROOF, sustained < l2 ? sustained : NAN);
    add_slope(roofs, PX_L2_ROOF, l2);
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
    proffx_table *roof = roof_of(report);
    px_table_add_unpublished(report, roofs_of(report, px_table_is_sound(roof) ? roof : NULL));
    px_table_add_unpublished(report, roof);
}
