#include "table/json.h"

#include "base/text.h"

#include <string.h>

/* cJSON lets DEL, C1, direction controls and invalid bytes through, and those must not reach a terminal. They
 * can only be inside strings, where an escape stands for them. */
static void put_printable(px_buffer *text, const char *json) {
    for (size_t length = strlen(json), size; length; json += size, length -= size) {
        uint32_t point;
        size = px_utf8_decode(json, length, &point);
        if (point == PX_NOT_UTF8)
            px_buffer_printf(text, "\\\\x%02x", (unsigned char)*json);
        else if (px_is_control(point))
            px_buffer_printf(text, "\\u%04x", point);
        else
            px_buffer_add(text, json, size);
    }
}

void px_put_json(px_buffer *text, cJSON *value) {
    char *json = cJSON_PrintUnformatted(value);
    if (json)
        put_printable(text, json);
    else
        text->failed = true;
    cJSON_free(json);
    cJSON_Delete(value);
}

void px_put_json_text(px_buffer *text, const char *value) {
    px_put_json(text, value ? cJSON_CreateStringReference(value) : cJSON_CreateNull());
}
