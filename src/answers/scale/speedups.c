#include "answers/scale/speedups.h"

#include "table/rows.h"

static double cores_of(const proffx_table *scale, size_t row) {
    return px_get_number(scale, PX_SCALE.processes, row) * px_get_number(scale, PX_SCALE.threads, row);
}

static double fitted_speedup(const proffx_table *scale, size_t row) {
    return px_get_number(scale, PX_SCALE.speedup, row) * px_get_number(scale, PX_SCALE.elapsed_time, row) /
           px_get_number(scale, PX_SCALE.fitted_time, row);
}

void px_add_speedups(proffx_table *scale) {
    proffx_table *curves = px_table_of(&PX_SPEEDUPS.schema, 0);
    for (size_t row = 0, smallest = 0; px_table_is_sound(scale) && row < scale->row_count; row++) {
        smallest = px_compare_row_regions(scale, row, scale, smallest) == 0 ? smallest : row;
        px_add_row(curves);
        px_set_real(curves, PX_SPEEDUPS.cores, cores_of(scale, row));
        px_set_real(curves, PX_SPEEDUPS.ideal, cores_of(scale, row) / cores_of(scale, smallest));
        px_set_real(curves, PX_SPEEDUPS.fitted, fitted_speedup(scale, row));
    }
    px_table_add_unpublished(scale, curves);
}
