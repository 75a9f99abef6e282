/* A comparison of many profiles, region by region. */
#ifndef PX_RENDER_COMPARED_H
#define PX_RENDER_COMPARED_H

#include "render/slices.h"
#include "table/parts_compare.h"

/* Steps to the rows of the next region, starting from (px_slice){.table = table}. The first region also has
 * the rows of the profiles that could not be read. */
bool px_slice_next_compared(px_slice *rows);
/* A row that has the region's name; `rows.end` if no profile could be read. */
size_t px_compared_region(px_slice rows);
/* A figure of the unpublished part. */
double px_compared(const proffx_table *table, px_number_column column, size_t row);
bool px_is_best(const proffx_table *table, size_t row);
/* The parameters are the columns from 1 up to this one. */
size_t px_parameters_end(const proffx_table *table);
/* False for precision_peak_ratio where it only repeats peak_ratio. */
bool px_compared_adds(px_slice rows, size_t column);
/* Names the best profile, and the base of the speed-up. Printable. */
void px_say_best(px_buffer *text, px_slice rows);
/* Tells the two peaks apart, where both are shown. */
void px_say_peaks(px_buffer *text, px_slice rows);

#endif
