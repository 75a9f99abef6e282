#include "table/parts.h"

#include "base/memory.h"

#include <string.h>

bool px_row_has_region(const proffx_table *table, size_t row) {
    return proffx_table_string(table, proffx_table_find_column(table, PX_REGION.region.name), row) != NULL;
}

int px_compare_row_regions(const proffx_table *a, size_t a_row, const proffx_table *b, size_t b_row) {
    const px_number_column numbers[] = {PX_REGION.region_number, PX_REGION.spawn};
    if (!px_row_has_region(a, a_row))
        return 1;
    int order = strcmp(px_get_text(a, PX_REGION.region, a_row), px_get_text(b, PX_REGION.region, b_row));
    for (size_t i = 0; order == 0 && i < PX_COUNT(numbers); i++)
        order = PX_ORDER(px_get_number(a, numbers[i], a_row), px_get_number(b, numbers[i], b_row));
    return order;
}
