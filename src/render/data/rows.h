/* The rows of CSV and JSON. Both are fixed text and exact values in turn, so one fast loop serves them. */
#ifndef PX_RENDER_DATA_ROWS_H
#define PX_RENDER_DATA_ROWS_H

#include "render/output.h"

typedef struct px_dialect {
    void (*before_cell)(px_buffer *text, const proffx_table *table, size_t column);
    void (*string)(px_buffer *text, const char *value);
    const char *missing, *after_row, *between_rows; /* a few bytes each */
} px_dialect;

/* Unless `is_first`, the rows continue those of an earlier call. */
void px_write_rows(px_out *out, const proffx_table *table, const px_dialect *style, bool is_first);

#endif
