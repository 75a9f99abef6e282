/* Users' own metrics, from files and from definitions. */
#include "catalog/symbols.h"

#include "base/buffer.h"
#include "base/decode.h"
#include "base/limits.h"
#include "base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { METRIC_FILE_VERSION = 1 };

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
    const cJSON *version = px_json_member(document, "version");
    if (version && !(cJSON_IsNumber(version) && version->valuedouble >= METRIC_FILE_VERSION))
        return px_fail_at(error, PROFFX_ERROR_INPUT, path, 0,
                          "the version must be a number from 1, without quotes: write \"version\": %d",
                          METRIC_FILE_VERSION);
    if (version && version->valuedouble != METRIC_FILE_VERSION)
        return px_fail_at(error, PROFFX_ERROR_INPUT, path, 0,
                          "this proffx reads metric files of version %d only; use a newer one",
                          METRIC_FILE_VERSION);
    if (!cJSON_IsArray(px_json_member(document, "metrics")))
        return px_fail_at(error, PROFFX_ERROR_INPUT, path, 0,
                          "expected {\"version\": 1, \"metrics\": [{\"name\": ..., \"formula\": ...}]}");
    proffx_error cause;
    proffx_status status = add_entries(catalog, document, path, &cause);
    return status == PROFFX_OK ? status : px_fail_at(error, status, path, 0, "%s", cause.message);
}

static proffx_status parse(const char *path, const char *text, cJSON **document, proffx_error *error) {
    const char *stop = text;
    errno = 0;
    *document = px_document_parse(text, &stop);
    if (*document || errno == ENOMEM)
        return *document ? PROFFX_OK : px_no_memory(error);
    uint64_t line = 1;
    for (const char *at = text; at < stop; at++)
        line += *at == '\n';
    return px_fail_at(error, PROFFX_ERROR_INPUT, path, line, "not valid JSON near '%.20s'", stop);
}

static proffx_status read_whole(const char *path, px_buffer *text, proffx_error *error) {
    FILE *file = fopen(path, "rbe");
    if (!file)
        return px_fail_errno(error, path, "open it", errno);
    for (char *room; text->length <= PX_MAX_METRIC_FILE && !feof(file) && !ferror(file) &&
                     (room = px_buffer_room(text, 4096)) != NULL;)
        text->length += fread(room, 1, 4096, file);
    int failure = ferror(file) ? errno : 0;
    fclose(file);
    if (failure)
        return px_fail_errno(error, path, "read it", failure);
    if (text->length > PX_MAX_METRIC_FILE)
        return px_fail_at(error, PROFFX_ERROR_LIMIT, path, 0,
                          "larger than the limit of 4 MiB for a metric file");
    return text->failed ? px_no_memory(error) : PROFFX_OK;
}

proffx_status px_catalog_add_file(px_catalog *catalog, const char *path, const char *encoding,
                                  proffx_error *error) {
    px_buffer text = {0};
    cJSON *document = NULL;
    proffx_status status = read_whole(path, &text, error);
    if (status == PROFFX_OK)
        status = px_decode(&text, encoding, path, error);
    if (status == PROFFX_OK)
        status = parse(path, px_buffer_text(&text), &document, error);
    if (status == PROFFX_OK)
        status = add_document(catalog, document, path, error);
    cJSON_Delete(document);
    px_buffer_clear(&text);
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
