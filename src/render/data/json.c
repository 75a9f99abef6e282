/* The frame of a JSON document, which is written as its rows stream by and so cannot be one cJSON tree. */
#include "render/data/forms.h"

#include "render/data/rows.h"
#include "table/json.h"

enum { SCHEMA_VERSION = 1 };

static void put_name(px_buffer *text, const char *name) {
    px_put_json_text(text, name);
    px_buffer_put(text, ": ");
}

/* Closes one list of the document and opens the next. */
static void next_list(px_buffer *text, const char *name) {
    px_buffer_put(text, "\n],\n");
    put_name(text, name);
    px_buffer_put(text, "[");
}

/* NULL when out of memory. */
static cJSON *describe_column(const proffx_table *table, size_t column) {
    static const char *const types[] = {"", "u64", "i64", "f64", "string"};
    cJSON *object = cJSON_CreateObject();
    if (cJSON_AddStringToObject(object, "name", proffx_table_column_name(table, column)) &&
        cJSON_AddStringToObject(object, "type", types[proffx_table_column_type(table, column)]) &&
        cJSON_AddStringToObject(object, "unit", proffx_table_column_unit(table, column)))
        return object;
    cJSON_Delete(object);
    return NULL;
}

void px_json_begin(px_out *out, const proffx_table *table) {
    px_buffer *text = &out->text;
    px_buffer_printf(text, "{\n\"schema\": \"proffx/%s/%d\",\n", proffx_table_kind(table), SCHEMA_VERSION);
    for (size_t i = 0; i < proffx_table_attribute_count(table); i++) {
        put_name(text, proffx_table_attribute_name(table, i));
        px_buffer_printf(text, "%s,\n", proffx_table_attribute_json(table, i));
    }
    px_buffer_put(text, "\"columns\": [");
    for (size_t i = 0; i < proffx_table_column_count(table); i++) {
        px_buffer_put(text, i ? ",\n" : "\n");
        px_put_json(text, describe_column(table, i));
    }
    next_list(text, "rows");
}

static void json_before_cell(px_buffer *text, const proffx_table *table, size_t column) {
    px_buffer_put(text, column ? "," : "\n{");
    px_put_json_text(text, proffx_table_column_name(table, column));
    px_buffer_put(text, ":");
}

void px_json_rows(px_out *out, const proffx_table *table, bool is_first) {
    static const px_dialect json = {json_before_cell, px_put_json_text, "null", "}", ","};
    px_write_rows(out, table, &json, is_first);
}

static void list_warnings(px_buffer *text, const char *name, const char *(*get)(const proffx_table *, size_t),
                          const proffx_table *table) {
    next_list(text, name);
    for (size_t i = 0; i < proffx_table_warning_count(table); i++) {
        px_buffer_put(text, i ? ",\n" : "\n");
        px_put_json_text(text, get(table, i));
    }
}

void px_json_end(px_out *out, const proffx_table *table) {
    px_buffer *text = &out->text;
    for (size_t i = 0; i < proffx_table_part_count(table); i++) {
        next_list(text, proffx_table_kind(proffx_table_part(table, i)));
        px_json_rows(out, proffx_table_part(table, i), true);
    }
    list_warnings(text, "warnings", proffx_table_warning, table);
    list_warnings(text, "warning_codes", proffx_table_warning_name, table);
    px_buffer_put(text, "]\n}\n");
}

void px_json_table(px_out *out, const proffx_table *table) {
    px_json_begin(out, table);
    px_json_rows(out, table, true);
    px_json_end(out, table);
}

/* A report's rows also stand under their own name, beside its parts. */
void px_json_report(px_out *out, const proffx_table *table) {
    px_json_begin(out, table);
    px_json_rows(out, table, true);
    next_list(&out->text, "regions");
    px_json_rows(out, table, true);
    px_json_end(out, table);
}
