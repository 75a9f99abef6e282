/* Shared by the analyses and the renderers, which both read tables through the public header. */
#ifndef PX_CELL_H
#define PX_CELL_H

#include "proffx.h"

/* A cell by its column's name. NaN if there is no such column, row or value. */
static inline double px_cell(const proffx_table *table, const char *column, size_t row) {
    return proffx_table_number(table, proffx_table_find_column(table, column), row);
}

#endif
