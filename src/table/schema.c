#include "table/schema.h"

#include "table/table.h"

const proffx_table *px_get_part(const proffx_table *table, const px_schema *part) {
    const proffx_table *found = proffx_table_find_part(table, part->kind);
    return found || !table ? found : proffx_table_find_part(table->unpublished, part->kind);
}
