/* Walking an answer region by region. A region is its name, number and spawn, as far as the table has them.
 */
#ifndef PX_SPANS_H
#define PX_SPANS_H

#include "base/cell.h"
#include "model/run.h"
#include "table/table.h"

typedef struct px_span {
    size_t first, end;
} px_span;

/* How many leading columns name the region. */
size_t px_region_key_count(const proffx_table *table);
px_region px_region_at(const proffx_table *table, size_t row);
/* Steps to the rows of the next region, starting from a zeroed span. False after the last. */
bool px_next_region(const proffx_table *table, px_span *span);
/* The rows of a region; empty if it has none. */
px_span px_find_region(const proffx_table *table, const px_region *region);

void px_add_region_keys(proffx_table *table, const proffx_table *like);
void px_put_region_keys(proffx_table *table, const proffx_table *from, size_t row);

#endif
