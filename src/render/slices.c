#include "render/slices.h"

#include "base/number.h"

#include <math.h>

px_slice px_whole(const proffx_table *table) {
    return (px_slice){table, 0, proffx_table_row_count(table)};
}

double px_slice_max(px_slice slice, px_number_column column) {
    double most = NAN;
    for (size_t row = slice.first; row < slice.end; row++)
        most = fmax(most, px_get_number(slice.table, column, row));
    return most;
}

/* The region's rows lie together, so their end is found by halving. */
void px_slice_follow(px_slice *slice, const proffx_table *like, size_t row) {
    slice->first = slice->end;
    size_t high = proffx_table_row_count(slice->table);
    if (slice->end >= high || px_compare_row_regions(slice->table, slice->end, like, row) != 0)
        return;
    while (slice->end < high) {
        size_t middle = slice->end + (high - slice->end) / 2;
        if (px_compare_row_regions(slice->table, middle, like, row) == 0)
            slice->end = middle + 1;
        else
            high = middle;
    }
}

bool px_slice_next_region(px_slice *slice) {
    px_slice_follow(slice, slice->table, slice->end);
    return slice->first < slice->end;
}

px_slice px_slice_find(const proffx_table *sorted, const proffx_table *like, size_t row) {
    px_slice slice = {sorted, 0, 0};
    for (size_t high = proffx_table_row_count(sorted); slice.end < high;) {
        size_t middle = slice.end + (high - slice.end) / 2;
        if (px_compare_row_regions(sorted, middle, like, row) < 0)
            slice.end = middle + 1;
        else
            high = middle;
    }
    px_slice_follow(&slice, like, row);
    return slice;
}

px_slice px_slice_without_region(const proffx_table *sorted) {
    px_slice slice = px_whole(sorted);
    for (slice.first = slice.end; slice.first > 0 && !px_row_has_region(sorted, slice.first - 1);)
        slice.first--;
    return slice;
}

void px_region_title(px_buffer *text, const proffx_table *table, size_t row) {
    double number = px_get_number(table, PX_REGION.region_number, row),
           spawn = px_get_number(table, PX_REGION.spawn, row);
    px_buffer_printable(text, px_get_text(table, PX_REGION.region, row));
    if (!isnan(number) && number != 0)
        px_buffer_printf(text, ":%s", px_fixed(number, 0).text);
    if (spawn > 0)
        px_buffer_printf(text, " (spawn %s)", px_fixed(spawn, 0).text);
}
