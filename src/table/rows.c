#include "table/rows.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

void px_table_declare(proffx_table *table, const px_schema *schema, unsigned variant) {
    for (const px_column_spec *field = schema->fields; field->name; field++) {
        if (field->flags & ~(variant | PX_KEY))
            continue;
        px_table_add_column(table, field->name, field->type, field->unit);
        if (px_table_is_sound(table) && field->flags & PX_KEY)
            table->key_count = table->column_count;
    }
}

proffx_table *px_table_of(const px_schema *schema, unsigned variant) {
    proffx_table *table = px_table_new(schema->kind);
    px_table_declare(table, schema, variant);
    return table;
}

void px_table_add_figure(proffx_table *table, const char *name, const char *unit) {
    size_t known = px_table_is_sound(table) ? proffx_table_find_column(table, name) : PROFFX_NO_COLUMN;
    if (known == PROFFX_NO_COLUMN) {
        px_table_add_column(table, name, PROFFX_TYPE_F64, unit);
        return;
    }
    free(table->columns[known].unit);
    table->columns[known].unit = strdup(unit ? unit : "");
    table->failed = !table->columns[known].unit;
}

void px_add_row(proffx_table *table) {
    if (!table || !px_table_resize(table, table->row_count + 1))
        return;
    for (size_t i = 0; i < table->column_count; i++)
        px_table_set_missing(table, i, table->row_count - 1, PX_MISSING_NOT_APPLICABLE);
}

/* Cells are mostly set in their order, so the search starts after the last one. */
static px_column *find(proffx_table *table, const char *name) {
    if (!px_table_is_sound(table))
        return NULL;
    for (size_t tried = 0, length = strlen(name); tried < table->column_count; tried++) {
        px_column *column = &table->columns[table->next_cell];
        table->next_cell = table->next_cell + 1 < table->column_count ? table->next_cell + 1 : 0;
        if (px_column_is(column, name, length))
            return column;
    }
    return NULL;
}

/* `whole` is the value as a column of either kind of integer holds it. */
static void set_number(proffx_table *table, px_column *column, double real, uint64_t whole) {
    if (!column)
        return;
    size_t row = table->row_count - 1;
    column->missing[row] = 0;
    if (column->type == PROFFX_TYPE_F64)
        ((double *)column->values)[row] = real;
    else
        ((uint64_t *)column->values)[row] = whole;
}

void px_set_real(proffx_table *table, px_number_column column, double value) {
    px_column *found = isfinite(value) ? find(table, column.name) : NULL;
    if (found)
        set_number(table, found, value, found->type == PROFFX_TYPE_F64 ? 0 : (uint64_t)llround(value));
}

void px_set_count(proffx_table *table, px_number_column column, uint64_t value) {
    set_number(table, find(table, column.name), (double)value, value);
}

void px_set_id(proffx_table *table, px_number_column column, uint32_t id) {
    if (id != PX_NONE)
        px_set_count(table, column, id);
}

void px_set_missing(proffx_table *table, px_number_column column, px_missing reason) {
    const px_column *found = find(table, column.name);
    if (found)
        px_table_set_missing(table, (size_t)(found - table->columns), table->row_count - 1, reason);
}

void px_set_text(proffx_table *table, px_text_column column, const char *text) {
    px_column *found = text ? find(table, column.name) : NULL;
    if (!found)
        return;
    uint32_t code = px_strings_add_text(&found->strings, text);
    ((uint32_t *)found->values)[table->row_count - 1] = code;
    found->missing[table->row_count - 1] = 0;
    table->failed = code == PX_NONE;
}

void px_set_buffer(proffx_table *table, px_text_column column, px_buffer *buffer) {
    if (!buffer)
        return;
    if (table) {
        table->failed |= buffer->failed;
        px_set_text(table, column, buffer->length ? px_buffer_text(buffer) : NULL);
    }
    px_buffer_clear(buffer);
}

void px_set_format(proffx_table *table, px_text_column column, const char *format, ...) {
    px_buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    px_buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    px_set_buffer(table, column, &text);
}

void px_set_region(proffx_table *table, const char *name, int64_t number, uint32_t spawn) {
    px_set_text(table, PX_REGION.region, name);
    set_number(table, find(table, PX_REGION.region_number.name), (double)number, (uint64_t)number);
    px_set_count(table, PX_REGION.spawn, spawn);
}
