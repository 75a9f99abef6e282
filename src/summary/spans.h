/* Walking an answer region by region. A region is its name, number and spawn, as far as the table has them.
 */
#ifndef PX_SUMMARY_SPANS_H
#define PX_SUMMARY_SPANS_H

#include "model/run.h"
#include "table/rows.h"

typedef struct px_span {
    size_t first, end;
} px_span;

/* A figure by the name that it was asked for. NaN if there is no such column, row or value. */
static inline double px_cell(const proffx_table *table, const char *name, size_t row) {
    return proffx_table_number(table, proffx_table_find_column(table, name), row);
}

/* NULL unless the table has that figure as a column of reals. */
static inline const double *px_reals(const proffx_table *table, const char *name) {
    return proffx_table_f64(table, proffx_table_find_column(table, name));
}

/* How many leading columns name the region. */
size_t px_region_key_count(const proffx_table *table);
px_region px_region_at(const proffx_table *table, size_t row);
/* Steps to the rows of the next region, starting from a zeroed span. False after the last. */
bool px_next_region(const proffx_table *table, px_span *span);
/* The rows of a region; empty if it has none. */
px_span px_find_region(const proffx_table *table, const px_region *region);

/* The PX_IF_* flags that give a schema the same region keys as this table. */
unsigned px_region_variant(const proffx_table *like);
/* Starts a row of `table` for the region of a row of `from`. */
void px_add_region_row(proffx_table *table, const proffx_table *from, size_t row);

#endif
