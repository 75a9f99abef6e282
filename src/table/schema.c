#include "table/schema.h"

#include "table/table.h"

#include <string.h>

const proffx_table *px_get_part(const proffx_table *table, const px_schema *part) {
    const proffx_table *found = proffx_table_find_part(table, part->kind);
    return found || !table ? found : proffx_table_find_part(table->unpublished, part->kind);
}

const char *px_get_attribute(const proffx_table *table, const char *name) {
    uint32_t index = px_strings_find(&table->attribute_names, name, strlen(name));
    return index == PX_NONE ? "" : table->attributes[index].plain;
}
