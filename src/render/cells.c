#include "render/cells.h"

#include "base/number.h"
#include "table/json.h"

#include <string.h>

void px_say_cell(px_buffer *text, const proffx_table *table, size_t column, size_t row, int digits) {
    char number[PX_NUMBER_SIZE];
    proffx_type type = proffx_table_column_type(table, column);
    if (proffx_table_missing_reason(table, column, row))
        px_buffer_put(text, "-");
    else if (type == PROFFX_TYPE_STRING)
        px_buffer_printable(text, proffx_table_string(table, column, row));
    else if (type == PROFFX_TYPE_F64)
        px_buffer_put(text, px_rounded(proffx_table_number(table, column, row), digits).text);
    else if (type == PROFFX_TYPE_U64)
        px_buffer_add(text, number, px_write_u64(number, proffx_table_u64(table, column)[row]));
    else
        px_buffer_add(text, number, px_write_i64(number, proffx_table_i64(table, column)[row]));
}

void px_say_attribute(px_buffer *text, const proffx_table *table, const char *name) {
    for (size_t i = 0; i < proffx_table_attribute_count(table); i++) {
        const char *json = proffx_table_attribute_json(table, i);
        if (strcmp(proffx_table_attribute_name(table, i), name) != 0 || strcmp(json, "null") == 0)
            continue;
        cJSON *value = json[0] == '"' ? cJSON_Parse(json) : NULL;
        text->failed |= json[0] == '"' && !value;
        px_buffer_printable(text, value ? value->valuestring : json);
        cJSON_Delete(value);
    }
}
