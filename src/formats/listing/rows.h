/* The rows of source text in a listing. Marks are told apart by their column, which the heading gives. */
#ifndef PX_LISTING_ROWS_H
#define PX_LISTING_ROWS_H

#include "model/compiled.h"

/* Offsets in a row. A zeroed layout fits no row. */
typedef struct px_row_layout {
    size_t number_start, number_end;
    size_t simd; /* 0 if the listing has no marks */
    size_t source;
} px_row_layout;

/* False, and no change, unless the line is the heading of the rows. */
bool px_row_layout_read(px_row_layout *layout, const char *line, bool fortran);
/* The source text, or NULL if the line is no row. That of an included file has the line PX_NONE. */
const char *px_row_read(const px_row_layout *layout, const char *line, size_t length, px_source_row *row);

#endif
