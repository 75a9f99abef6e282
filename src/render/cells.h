/* Single values, as people read them. */
#ifndef PX_RENDER_CELLS_H
#define PX_RENDER_CELLS_H

#include "base/buffer.h"

/* Printable, "-" if missing, and a real rounded to `digits`. */
void px_say_cell(px_buffer *text, const proffx_table *table, size_t column, size_t row, int digits);

#endif
