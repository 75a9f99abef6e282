/* Reading result tables. */
#include "table/table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void proffx_table_free(proffx_table *table) {
    if (!table)
        return;
    for (size_t i = 0; i < table->column_count; i++) {
        px_column *column = &table->columns[i];
        free(column->name);
        free(column->unit);
        free(column->values);
        free(column->missing);
        px_strings_clear(&column->strings);
    }
    for (size_t i = 0; i < table->attribute_names.count; i++) {
        free(table->attributes[i].json);
        free(table->attributes[i].plain);
    }
    for (size_t i = 0; i < table->part_count; i++)
        proffx_table_free(table->parts[i]);
    proffx_table_free(table->unpublished);
    px_messages_clear(&table->warnings);
    px_strings_clear(&table->attribute_names);
    free(table->attributes);
    free(table->parts);
    free(table->columns);
    free(table);
}

static const px_column *column_at(const proffx_table *table, size_t column) {
    static const px_column none;
    return table && column < table->column_count ? &table->columns[column] : &none;
}

static const void *values_of(const proffx_table *table, size_t column, proffx_type type) {
    return column_at(table, column)->type == type ? column_at(table, column)->values : NULL;
}

static const char *entry(const px_strings *strings, size_t index) {
    return index < strings->count ? strings->items[index].text : NULL;
}

const char *proffx_table_kind(const proffx_table *table) {
    return table ? table->kind : NULL;
}

size_t proffx_table_row_count(const proffx_table *table) {
    return table ? table->row_count : 0;
}

size_t proffx_table_column_count(const proffx_table *table) {
    return table ? table->column_count : 0;
}

size_t proffx_table_key_count(const proffx_table *table) {
    return table ? table->key_count : 0;
}

size_t proffx_table_find_column(const proffx_table *table, const char *name) {
    size_t length = name ? strlen(name) : 0;
    for (size_t i = 0; table && name && i < table->column_count; i++)
        if (px_column_is(&table->columns[i], name, length))
            return i;
    return PROFFX_NO_COLUMN;
}

const char *proffx_table_column_name(const proffx_table *table, size_t column) {
    return column_at(table, column)->name;
}

const char *proffx_table_column_unit(const proffx_table *table, size_t column) {
    return column_at(table, column)->unit;
}

proffx_type proffx_table_column_type(const proffx_table *table, size_t column) {
    return column_at(table, column)->type;
}

const uint64_t *proffx_table_u64(const proffx_table *table, size_t column) {
    return values_of(table, column, PROFFX_TYPE_U64);
}

const int64_t *proffx_table_i64(const proffx_table *table, size_t column) {
    return values_of(table, column, PROFFX_TYPE_I64);
}

const double *proffx_table_f64(const proffx_table *table, size_t column) {
    return values_of(table, column, PROFFX_TYPE_F64);
}

const uint32_t *proffx_table_codes(const proffx_table *table, size_t column) {
    return values_of(table, column, PROFFX_TYPE_STRING);
}

size_t proffx_table_dictionary_size(const proffx_table *table, size_t column) {
    return column_at(table, column)->strings.count;
}

const char *proffx_table_dictionary_entry(const proffx_table *table, size_t column, size_t code) {
    return entry(&column_at(table, column)->strings, code);
}

const uint8_t *proffx_table_missing(const proffx_table *table, size_t column) {
    return column_at(table, column)->missing;
}

static unsigned missing_bits(const proffx_table *table, size_t column, size_t row) {
    const px_column *found = column_at(table, column);
    if (!found->values || row >= proffx_table_row_count(table))
        return PX_MISSING_NOT_APPLICABLE;
    return found->missing ? found->missing[row] : 0;
}

double proffx_table_number(const proffx_table *table, size_t column, size_t row) {
    if (missing_bits(table, column, row))
        return NAN;
    const px_column *found = column_at(table, column);
    switch (found->type) {
    case PROFFX_TYPE_U64:
        return (double)((const uint64_t *)found->values)[row];
    case PROFFX_TYPE_I64:
        return (double)((const int64_t *)found->values)[row];
    case PROFFX_TYPE_F64:
        return ((const double *)found->values)[row];
    default:
        return NAN;
    }
}

const char *proffx_table_string(const proffx_table *table, size_t column, size_t row) {
    const uint32_t *codes = proffx_table_codes(table, column);
    if (!codes || missing_bits(table, column, row))
        return NULL;
    return proffx_table_dictionary_entry(table, column, codes[row]);
}

const char *proffx_table_missing_reason(const proffx_table *table, size_t column, size_t row) {
    static const char *const reasons[] = {
        "a run that it needs has no such row",
        "the file gives no value",
        "a divisor is zero",
        "the value overflows 64 bits",
        "a constant (clock, vector length or chip) is not known; --cpu names a chip",
        "the file does not say where the threads ran",
        "the report does not print it",
        "it does not apply here"};
    unsigned bits = missing_bits(table, column, row);
    return bits ? reasons[__builtin_ctz(bits)] : NULL;
}

size_t proffx_table_warning_count(const proffx_table *table) {
    return table ? table->warnings.count : 0;
}

const char *proffx_table_warning(const proffx_table *table, size_t index) {
    return table ? entry(&table->warnings.texts, index) : NULL;
}

proffx_warning_code proffx_table_warning_code(const proffx_table *table, size_t index) {
    px_code code = index < proffx_table_warning_count(table) ? table->warnings.items[index].code : PX_W_other;
    return code == PX_W_ranks_lacking    ? PROFFX_WARNING_RANKS_LACKING
           : code == PX_W_events_refused ? PROFFX_WARNING_EVENTS_REFUSED
                                         : PROFFX_WARNING_OTHER;
}

const char *proffx_table_warning_name(const proffx_table *table, size_t index) {
    return index < proffx_table_warning_count(table) ? px_code_name(table->warnings.items[index].code) : NULL;
}

size_t proffx_table_attribute_count(const proffx_table *table) {
    return table ? table->attribute_names.count : 0;
}

const char *proffx_table_attribute_name(const proffx_table *table, size_t index) {
    return table ? entry(&table->attribute_names, index) : NULL;
}

const char *proffx_table_attribute_json(const proffx_table *table, size_t index) {
    return index < proffx_table_attribute_count(table) ? table->attributes[index].json : NULL;
}

size_t proffx_table_part_count(const proffx_table *table) {
    return table ? table->part_count : 0;
}

const proffx_table *proffx_table_part(const proffx_table *table, size_t index) {
    return index < proffx_table_part_count(table) ? table->parts[index] : NULL;
}

const proffx_table *proffx_table_find_part(const proffx_table *table, const char *kind) {
    for (size_t i = 0; kind && i < proffx_table_part_count(table); i++)
        if (strcmp(table->parts[i]->kind, kind) == 0)
            return table->parts[i];
    return NULL;
}
