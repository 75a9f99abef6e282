#include "table/table.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

proffx_table *px_table_new(const char *kind) {
    proffx_table *table = calloc(1, sizeof *table);
    if (table)
        table->kind = kind;
    return table;
}

void px_table_add_column(proffx_table *table, const char *name, proffx_type type, const char *unit) {
    if (!px_table_is_sound(table))
        return;
    if (!PX_RESERVE(table->columns, table->column_capacity, table->column_count + 1)) {
        table->failed = true;
        return;
    }
    px_column *column = &table->columns[table->column_count++];
    *column = (px_column){
        .name = strdup(name), .name_length = strlen(name), .unit = strdup(unit ? unit : ""), .type = type};
    table->failed = !column->name || !column->unit;
}

void px_table_add_key(proffx_table *table, const char *name, proffx_type type) {
    px_table_add_column(table, name, type, NULL);
    if (px_table_is_sound(table))
        table->key_count = table->column_count;
}

static bool reserve_rows(proffx_table *table, size_t capacity) {
    for (size_t i = 0; i < table->column_count; i++) {
        px_column *column = &table->columns[i];
        void *values = reallocarray(column->values, capacity, column->type == PROFFX_TYPE_STRING ? 4 : 8);
        if (!values)
            return false;
        column->values = values;
        if (!column->missing)
            continue;
        uint8_t *missing = realloc(column->missing, capacity);
        if (!missing)
            return false;
        memset(missing + table->row_capacity, 0, capacity - table->row_capacity);
        column->missing = missing;
    }
    table->row_capacity = capacity;
    return true;
}

bool px_table_resize(proffx_table *table, size_t rows) {
    if (!px_table_is_sound(table))
        return false;
    if (rows > table->row_capacity || table->row_capacity == 0)
        table->failed = !reserve_rows(table, PX_MAX(PX_MAX(rows, 1), table->row_capacity * 2));
    if (!table->failed)
        table->row_count = rows;
    return !table->failed;
}

void px_table_set_missing(proffx_table *table, size_t column, size_t row, unsigned reason) {
    if (!px_table_is_sound(table))
        return;
    px_column *target = &table->columns[column];
    if (!target->missing)
        target->missing = px_zeroed(table->row_capacity, 1);
    if (!target->missing) {
        table->failed = true;
        return;
    }
    target->missing[row] = (uint8_t)reason;
    if (target->type == PROFFX_TYPE_F64)
        ((double *)target->values)[row] = NAN;
    else if (target->type == PROFFX_TYPE_STRING)
        ((uint32_t *)target->values)[row] = 0;
    else
        ((uint64_t *)target->values)[row] = 0;
}

/* The column of the next cell, which lies in the last row. */
static px_column *next_cell(proffx_table *table) {
    if (!table || table->failed || (table->next_cell == 0 && !px_table_resize(table, table->row_count + 1)))
        return NULL;
    px_column *column = &table->columns[table->next_cell];
    table->next_cell = (table->next_cell + 1) % table->column_count;
    return column;
}

void px_table_put_missing(proffx_table *table, px_missing reason) {
    px_column *column = next_cell(table);
    if (column)
        px_table_set_missing(table, (size_t)(column - table->columns), table->row_count - 1, reason);
}

void px_table_put_u64(proffx_table *table, uint64_t value) {
    px_column *column = next_cell(table);
    if (column)
        ((uint64_t *)column->values)[table->row_count - 1] = value;
}

void px_table_put_f64(proffx_table *table, double value) {
    if (!isfinite(value)) {
        px_table_put_missing(table, PX_MISSING_NOT_APPLICABLE);
        return;
    }
    px_column *column = next_cell(table);
    if (column)
        ((double *)column->values)[table->row_count - 1] = value;
}

void px_table_put_text(proffx_table *table, const char *text) {
    if (!text) {
        px_table_put_missing(table, PX_MISSING_NOT_APPLICABLE);
        return;
    }
    px_column *column = next_cell(table);
    if (!column)
        return;
    uint32_t code = px_strings_add_text(&column->strings, text);
    ((uint32_t *)column->values)[table->row_count - 1] = code;
    table->failed = code == PX_NONE;
}

void px_table_put_buffer(proffx_table *table, px_buffer *buffer) {
    if (table && buffer->failed)
        table->failed = true;
    px_table_put_text(table, px_buffer_text(buffer));
    px_buffer_clear(buffer);
}

void px_table_put_unless_empty(proffx_table *table, px_buffer *buffer) {
    if (buffer && (buffer->length || buffer->failed))
        px_table_put_buffer(table, buffer);
    else
        px_table_put_text(table, NULL);
    if (buffer)
        px_buffer_clear(buffer);
}

void px_table_put_format(proffx_table *table, const char *format, ...) {
    px_buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    px_buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    px_table_put_buffer(table, &text);
}

void px_table_put_copy(proffx_table *table, const proffx_table *from, size_t column, size_t row) {
    const px_column *source = &from->columns[column];
    if (source->missing && source->missing[row])
        px_table_put_missing(table, (px_missing)source->missing[row]);
    else if (source->type == PROFFX_TYPE_STRING)
        px_table_put_text(table, proffx_table_string(from, column, row));
    else if (source->type == PROFFX_TYPE_F64)
        px_table_put_f64(table, ((const double *)source->values)[row]);
    else
        px_table_put_u64(table, ((const uint64_t *)source->values)[row]);
}

void px_table_warn(proffx_table *table, px_code code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (px_table_is_sound(table))
        table->failed = !px_warn_with(&table->warnings, code, format, arguments);
    va_end(arguments);
}

void px_table_warn_all(proffx_table *table, const px_messages *warnings) {
    if (px_table_is_sound(table))
        table->failed = !px_messages_merge(&table->warnings, warnings);
}

/* The interface promises no mask where no value is missing. */
static void drop_empty_mask(px_column *column, size_t rows) {
    for (size_t row = 0; column->missing && row < rows; row++)
        if (column->missing[row])
            return;
    free(column->missing);
    column->missing = NULL;
}

/* Resizing gives even a table without rows its column arrays, so NULL always means a wrong type. */
static bool seal(proffx_table *table) {
    if (!px_table_resize(table, table ? table->row_count : 0))
        return false;
    for (size_t i = 0; i < table->column_count; i++)
        drop_empty_mask(&table->columns[i], table->row_count);
    return true;
}

void px_table_add_part(proffx_table *table, proffx_table *part) {
    proffx_table **parts = NULL;
    if (px_table_is_sound(table) && seal(part))
        parts = reallocarray(table->parts, table->part_count + 1, sizeof(proffx_table *));
    if (parts) {
        table->parts = parts;
        table->parts[table->part_count++] = part;
        return;
    }
    proffx_table_free(part);
    if (table)
        table->failed = true;
}

void px_table_add_unpublished(proffx_table *table, proffx_table *part) {
    if (table && !table->unpublished)
        table->unpublished = px_table_new(table->kind);
    px_table_add_part(table ? table->unpublished : NULL, part);
    if (table && !px_table_is_sound(table->unpublished))
        table->failed = true;
}

proffx_status px_table_finish(proffx_table *table, proffx_status status, proffx_table **out,
                              proffx_error *error) {
    if (status == PROFFX_OK && !seal(table))
        status = px_no_memory(error);
    if (status != PROFFX_OK) {
        proffx_table_free(table);
        table = NULL;
    }
    *out = table;
    return status;
}
