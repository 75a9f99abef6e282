/* Single values, as people read them. */
#ifndef PX_RENDER_CELLS_H
#define PX_RENDER_CELLS_H

#include "base/buffer.h"
#include "base/number.h"

/* Printable, "-" if missing, and a real rounded to `digits`. */
void px_say_cell(px_buffer *text, const proffx_table *table, size_t column, size_t row, int digits);
/* As a multiple of that power of ten, which is left out if it is 0. */
px_number px_with_power(double value, int power, int digits);
/* Four digits, and from a million on a power of 1000: counts reach twenty digits. */
px_number px_short_form(double value);

#endif
