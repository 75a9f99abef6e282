#include "answers.h"

#include "base/text.h"

#include <cjson/cJSON.h>
#include <stdlib.h>
#include <string.h>

void fuzz_require(bool condition, const char *promise, const char *detail) {
    if (condition)
        return;
    fprintf(stderr, "broken promise: %s\n%.2000s\n", promise, detail);
    abort();
}

__attribute__((no_sanitize("address", "undefined"))) static bool is_printable(const char *text) {
    for (size_t length = strlen(text), i = 0; i < length;) {
        uint32_t point = (unsigned char)text[i];
        i += point < 0x80 ? 1 : px_utf8_decode(text + i, length - i, &point);
        if (point == PX_NOT_UTF8 || ((point < ' ' || point > '~') && point != '\n' && px_is_control(point)))
            return false;
    }
    return true;
}

static void render(const proffx_table *table, proffx_format format) {
    char *text;
    if (proffx_table_render(table, format, &text, NULL) != PROFFX_OK)
        return;
    fuzz_require(is_printable(text), "output is printable UTF-8", text);
    if (format == PROFFX_FORMAT_JSON) {
        cJSON *document = cJSON_ParseWithOpts(text, NULL, true);
        fuzz_require(document != NULL, "JSON is valid", text);
        cJSON_Delete(document);
    }
    proffx_string_free(text);
}

void fuzz_answer(proffx_status status, proffx_table **table, const proffx_error *error) {
    fuzz_require((status == PROFFX_OK) == (*table != NULL), "a table comes exactly on success", "");
    if (status != PROFFX_OK) {
        fuzz_require(error->code == status && error->message[0] && is_printable(error->message),
                     "a failure has a printable message", error->message);
        return;
    }
    for (size_t i = 0; i < proffx_table_warning_count(*table); i++)
        fuzz_require(is_printable(proffx_table_warning(*table, i)), "warnings are printable", "");
    for (int format = PROFFX_FORMAT_TABLE; format <= PROFFX_FORMAT_SVG; format++)
        if (format != PROFFX_FORMAT_COLOR_TABLE)
            render(*table, (proffx_format)format);
    proffx_table_free(*table);
    *table = NULL;
}
