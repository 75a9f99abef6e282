/* Rows of an answer, region by region. */
#ifndef PX_RENDER_SLICES_H
#define PX_RENDER_SLICES_H

#include "base/buffer.h"
#include "table/parts.h"

/* Rows `first` up to `end` of a table, which may be NULL. */
typedef struct px_slice {
    const proffx_table *table;
    size_t first, end;
} px_slice;

px_slice px_whole(const proffx_table *table);
static inline size_t px_slice_size(px_slice slice) {
    return slice.end - slice.first;
}
/* NaN if the column has no value there. */
double px_slice_max(px_slice slice, px_number_column column);

/* Steps to the next rows that share a region, starting from (px_slice){.table = table}. */
bool px_slice_next_region(px_slice *slice);
/* Steps to the next rows, if any, that are of the same region as `row` of `like`. */
void px_slice_follow(px_slice *slice, const proffx_table *like, size_t row);
/* The rows of that region in a table that is sorted by region. */
px_slice px_slice_find(const proffx_table *sorted, const proffx_table *like, size_t row);
/* The rows at the end that are about no one region. */
px_slice px_slice_without_region(const proffx_table *sorted);

/* The label, with the number and spawn where they are not 0. Printable. */
void px_region_title(px_buffer *text, const proffx_table *table, size_t row);

#endif
