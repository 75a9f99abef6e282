/* The path of a region through the roofline, from one profile to the next as they were given. */
#include "render/charts/compared.h"

#include "base/memory.h"
#include "render/charts/colors.h"
#include "render/charts/roofs.h"

#include <math.h>

static bool has_dot(const proffx_table *table, size_t row) {
    return px_compared(table, PX_COMPARED.intensity, row) > 0 &&
           px_compared(table, PX_COMPARED.double_roof, row) > 0;
}

static int compare_given(const void *a, const void *b, void *table) {
    return PX_ORDER(px_compared(table, PX_COMPARED.given, *(const size_t *)a),
                    px_compared(table, PX_COMPARED.given, *(const size_t *)b));
}

/* By the peak of flop, then by that of memory. A peak that a report implies is a little off. */
static int compare_sizes(const proffx_table *table, size_t a, size_t b) {
    const px_number_column peaks[] = {PX_COMPARED.double_roof, PX_COMPARED.memory_roof};
    for (size_t i = 0; i < PX_COUNT(peaks); i++) {
        double ratio = px_compared(table, peaks[i], a) / px_compared(table, peaks[i], b);
        if (fabs(ratio - 1) > 0.01)
            return ratio > 1 ? 1 : -1;
    }
    return 0;
}

/* The largest jobs have a roof for each precision that any of them uses. */
static void choose_roofs(px_roofline *chart, const proffx_table *table, const size_t *rows) {
    size_t largest = rows[0], smallest = rows[0];
    for (size_t i = 0; i < chart->count; i++) {
        largest = compare_sizes(table, rows[i], largest) > 0 ? rows[i] : largest;
        smallest = compare_sizes(table, rows[i], smallest) < 0 ? rows[i] : smallest;
    }
    for (size_t roof = 0; roof < PX_ROOF_COUNT; roof++) {
        chart->roofs[roof] = NAN;
        for (size_t i = 0; i < chart->count; i++)
            if (compare_sizes(table, rows[i], largest) == 0)
                chart->roofs[roof] =
                    fmax(chart->roofs[roof], px_compared(table, px_roof_at(roof).column, rows[i]));
    }
    if (smallest == largest)
        return;
    size_t ceiling = PX_HALF_ROOF;
    while (isnan(px_compared(table, px_roof_at(ceiling).column, smallest)))
        ceiling--;
    chart->lesser[ceiling] = px_compared(table, px_roof_at(ceiling).column, smallest);
    chart->lesser[PX_MEMORY_ROOF] = px_compared(table, PX_COMPARED.memory_roof, smallest);
}

static px_point point_of(const proffx_table *table, size_t row, bool few) {
    bool best = px_is_best(table, row);
    px_point point = {.gflops = px_get_number(table, PX_COMPARE.gflops, row),
                      .intensity = px_compared(table, PX_COMPARED.intensity, row),
                      .l2_intensity = few || best ? px_compared(table, PX_COMPARED.l2_intensity, row) : NAN,
                      .kind = best ? "best" : "other",
                      .color = best ? PX_ORANGE : PX_SKY,
                      .labelled = few || best};
    px_buffer_put(&point.name, px_get_text(table, PX_COMPARE.profile, row));
    return point;
}

/* Profiles too many for a label each are a campaign, in which the order means nothing. */
static void draw(px_out *out, px_slice all, const size_t *rows, size_t count) {
    char caption[160], left_off[48] = "";
    px_roofline chart = {caption, "profile", .points = px_array(count, sizeof(px_point)), .count = count,
                         .joined = count <= PX_MOST_ROOF_LABELS};
    choose_roofs(&chart, all.table, rows);
    for (size_t i = 0; chart.points && i < count; i++)
        chart.points[i] = point_of(all.table, rows[i], chart.joined);
    if (count < px_slice_size(all))
        snprintf(left_off, sizeof left_off, "; %zu left off", px_slice_size(all) - count);
    snprintf(caption, sizeof caption, "Roofline%s%s",
             chart.lesser[PX_MEMORY_ROOF] > 0 ? ", with the roofs of the largest job" : "", left_off);
    px_draw_roofline(out, &chart);
}

void px_chart_compared_roofline(px_out *out, px_slice rows) {
    size_t *drawn = px_array(px_slice_size(rows), sizeof *drawn), count = 0;
    out->text.failed |= !drawn;
    for (size_t row = rows.first; drawn && row < rows.end; row++)
        if (has_dot(rows.table, row))
            drawn[count++] = row;
    if (count) {
        qsort_r(drawn, count, sizeof *drawn, compare_given, (void *)rows.table);
        draw(out, rows, drawn, count);
    }
    free(drawn);
}
