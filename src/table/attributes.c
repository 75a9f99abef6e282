/* What a table says of itself as a whole.
 */
#include "table/table.h"

#include "base/memory.h"
#include "base/number.h"
#include "table/json.h"

#include <math.h>
#include <string.h>

/* Replaces an attribute of the same name. */
static bool store_attribute(proffx_table *table, const char *name, const char *json, const char *plain) {
    size_t known = table->attribute_names.count;
    if (!PX_RESERVE(table->attributes, table->attribute_capacity, known + 1))
        return false;
    uint32_t index = px_strings_add_text(&table->attribute_names, name);
    if (index == PX_NONE)
        return false;
    px_attribute *attribute = &table->attributes[index];
    if (index < known) {
        free(attribute->json);
        free(attribute->plain);
    }
    *attribute = (px_attribute){strdup(json), strdup(plain)};
    return attribute->json && attribute->plain;
}

/* Takes the value, which is NULL if memory ran out. */
static void set_value(proffx_table *table, const char *name, cJSON *value) {
    px_buffer plain = {0}, json = {0};
    px_buffer_printable(&plain, value && value->valuestring ? value->valuestring : "");
    px_put_json(&json, value);
    if (px_table_is_sound(table))
        table->failed = json.failed || plain.failed ||
                        !store_attribute(table, name, px_buffer_text(&json), px_buffer_text(&plain));
    px_buffer_clear(&json);
    px_buffer_clear(&plain);
}

static cJSON *text_value(const char *text) {
    return text ? cJSON_CreateString(text) : cJSON_CreateNull();
}

/* Raw, so that it has the digits that it would have in a row. */
static cJSON *number_value(double value) {
    char text[PX_NUMBER_SIZE] = {0};
    if (!isfinite(value))
        return cJSON_CreateNull();
    text[px_write_real(text, value)] = '\0';
    return cJSON_CreateRaw(text);
}

/* Adds to an array, or with a `name` to an object. If either is NULL or memory runs out, frees both: NULL. */
static cJSON *with(cJSON *whole, const char *name, cJSON *item) {
    if (name ? cJSON_AddItemToObject(whole, name, item) : cJSON_AddItemToArray(whole, item))
        return whole;
    cJSON_Delete(whole);
    cJSON_Delete(item);
    return NULL;
}

static cJSON *row_value(const proffx_table *rows, size_t row) {
    cJSON *object = cJSON_CreateObject();
    for (size_t i = 0; i < rows->column_count; i++)
        object = with(object, rows->columns[i].name,
                      rows->columns[i].type == PROFFX_TYPE_STRING
                          ? text_value(proffx_table_string(rows, i, row))
                          : number_value(proffx_table_number(rows, i, row)));
    return object;
}

void px_table_set_text_attribute(proffx_table *table, const char *name, const char *text) {
    set_value(table, name, text_value(text));
}

void px_table_set_number_attribute(proffx_table *table, const char *name, double value) {
    set_value(table, name, number_value(value));
}

void px_table_set_texts_attribute(proffx_table *table, const char *name, const px_strings *texts) {
    cJSON *array = cJSON_CreateArray();
    for (size_t i = 0; i < texts->count; i++)
        array = with(array, NULL, text_value(texts->items[i].text));
    set_value(table, name, array);
}

void px_table_set_ids_attribute(proffx_table *table, const char *name, const uint32_t *ids, size_t count) {
    cJSON *array = cJSON_CreateArray();
    for (size_t i = 0; i < count; i++)
        array = with(array, NULL, number_value(ids[i]));
    set_value(table, name, array);
}

void px_table_set_rows_attribute(proffx_table *table, const char *name, proffx_table *rows) {
    cJSON *array = px_table_is_sound(rows) ? cJSON_CreateArray() : NULL;
    for (size_t row = 0; array && row < rows->row_count; row++)
        array = with(array, NULL, row_value(rows, row));
    set_value(table, name, array);
    proffx_table_free(rows);
}

void px_table_copy_attributes(proffx_table *table, const proffx_table *from) {
    for (size_t i = 0; px_table_is_sound(table) && i < from->attribute_names.count; i++)
        table->failed = !store_attribute(table, from->attribute_names.items[i].text, from->attributes[i].json,
                                         from->attributes[i].plain);
}
