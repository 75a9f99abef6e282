/* The stored values in some areas of a sheet. A formula is passed over unread. */
#ifndef PX_WORKBOOK_CELLS_H
#define PX_WORKBOOK_CELLS_H

#include "base/strings.h"
#include "formats/workbook/book.h"

enum { PX_MAX_CELL_BYTES = 4096, PX_MAX_CELLS = 50000 };

/* A zeroed set is empty. */
typedef struct px_cells {
    const char *file, *sheet; /* the book's */
    struct px_stored_cell *items;
    size_t count, capacity;
    px_map index; /* by row and column */
    px_strings texts;
} px_cells;

typedef struct px_cell {
    const char *text; /* never NULL; a number as it is stored, a truth value as True or False */
    bool dropped;     /* it has a formula whose result is not stored, or is an error; the text is empty */
    const char *file, *sheet;
    uint32_t row, column;
} px_cell;

/* Reads the sheet that px_book_locate found, if any. The book outlasts the cells. Clear them even after a
 * failure. */
proffx_status px_cells_read(px_cells *cells, px_book *book, const px_area *areas, size_t area_count,
                            proffx_error *error);
void px_cells_clear(px_cells *cells);
px_cell px_cells_at(const px_cells *cells, uint32_t row, uint32_t column);

/* False if the cell holds no such number. A count may have an exponent. */
bool px_cell_real(px_cell cell, double *value);
bool px_cell_count(px_cell cell, uint64_t *value);
/* Always fails: the cell, what it holds, what was `expected` there, and the advice. */
proffx_status px_cell_refuse(px_cell cell, const char *expected, const char *advice, proffx_error *error);

#endif
