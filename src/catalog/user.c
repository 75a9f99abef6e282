/* Users' own metrics, from files and from definitions. */
#include "catalog/symbols.h"

#include "base/text.h"
#include "catalog/overlay.h"

#include <string.h>

static proffx_status add_entries(px_catalog *catalog, const cJSON *document, const char *path,
                                 proffx_error *error) {
    int position = 0;
    PX_JSON_EACH (entry, document, "metrics") {
        const char *name = px_json_text(entry, "name", NULL), *text = px_json_text(entry, "formula", NULL);
        position++;
        if (!name || !text)
            return px_fail(error, PROFFX_ERROR_INPUT, "metric %d needs the strings \"name\" and \"formula\"",
                           position);
        PX_TRY(px_add_own_metric(catalog, name, text, entry, path, error));
    }
    return PROFFX_OK;
}

static proffx_status add_document(px_catalog *catalog, const cJSON *document, const char *path,
                                  proffx_error *error) {
    if (!cJSON_IsArray(px_json_member(document, "metrics")))
        return px_fail_at(error, PROFFX_ERROR_INPUT, path, 0,
                          "expected {\"version\": 1, \"metrics\": [{\"name\": ..., \"formula\": ...}]}");
    proffx_error cause;
    proffx_status status = add_entries(catalog, document, path, &cause);
    return status == PROFFX_OK ? status : px_fail_at(error, status, path, 0, "%s", cause.message);
}

proffx_status px_catalog_add_file(px_catalog *catalog, const char *path, const char *encoding,
                                  proffx_error *error) {
    cJSON *document;
    proffx_status status = px_read_users_file(path, encoding, "metric", &document, error);
    if (status == PROFFX_OK)
        status = add_document(catalog, document, path, error);
    cJSON_Delete(document);
    return status;
}

proffx_status px_catalog_define(px_catalog *catalog, const char *definition, proffx_error *error) {
    const char *equals = strchr(definition, '=');
    if (!equals)
        return px_fail(error, PROFFX_ERROR_QUERY, "'%.200s' is not of the form name=formula", definition);
    definition += strspn(definition, " \t");
    size_t length = (size_t)(equals - definition);
    while (length && px_is_blank(definition[length - 1]))
        length--;
    uint32_t name = px_strings_add(&catalog->texts, definition, length);
    if (name == PX_NONE)
        return px_no_memory(error);
    return px_add_own_metric(catalog, catalog->texts.items[name].text, equals + 1, NULL,
                             "defined by the user", error);
}
