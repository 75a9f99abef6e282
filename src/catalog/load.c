/* Fills a catalog from the built-in documents and from users' metric files. */
#include "catalog/catalog.h"

#include "base/buffer.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <string.h>

enum { METRIC_FILE_VERSION = 1, LONGEST_NAME = 100 };

/* cJSON writes a global on every parse. */
static cJSON *parse_json(const char *text, const char **stop) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    cJSON *document = cJSON_ParseWithOpts(text, stop, true);
    pthread_mutex_unlock(&lock);
    return document;
}

proffx_status px_embedded_parse(const char *name, cJSON **document, proffx_error *error) {
    const px_embedded *file = px_embedded_files;
    while (file->name && strcmp(file->name, name) != 0)
        file++;
    *document = file->name ? parse_json(file->json, NULL) : NULL;
    if (!file->name)
        return px_fail(error, PROFFX_ERROR_ARGUMENT, "this build has no catalog '%s'", name);
    return *document ? PROFFX_OK : px_no_memory(error);
}

/* Takes ownership of the document. */
static proffx_status keep_document(px_catalog *catalog, cJSON *document, proffx_error *error) {
    if (!catalog->documents)
        catalog->documents = cJSON_CreateArray();
    if (cJSON_AddItemToArray(catalog->documents, document))
        return PROFFX_OK;
    cJSON_Delete(document);
    return px_no_memory(error);
}

proffx_status px_catalog_add_alias(px_catalog *catalog, const char *name, uint32_t symbol,
                                   proffx_error *error) {
    char lower[LONGEST_NAME];
    size_t length = strnlen(name, sizeof lower), known = catalog->names.count;
    for (size_t i = 0; i < length; i++)
        lower[i] = px_lower(name[i]);
    if (!PX_RESERVE(catalog->symbol_of, catalog->name_capacity, known + 1))
        return px_no_memory(error);
    uint32_t id = px_strings_add(&catalog->names, lower, length);
    if (id == PX_NONE)
        return px_no_memory(error);
    if (id < known && catalog->symbol_of[id] != symbol)
        return px_fail(error, PROFFX_ERROR_QUERY, "the name '%s' is already defined; choose another", name);
    catalog->symbol_of[id] = symbol;
    return PROFFX_OK;
}

static proffx_status add_symbol(px_catalog *catalog, px_symbol_kind kind, const char *name,
                                const cJSON *entry, const char *source, px_symbol **symbol,
                                proffx_error *error) {
    if (!PX_RESERVE(catalog->symbols, catalog->capacity, catalog->count + 1))
        return px_no_memory(error);
    uint32_t id = (uint32_t)catalog->count++;
    *symbol = &catalog->symbols[id];
    **symbol = (px_symbol){.kind = kind,
                           .name = name,
                           .json = entry,
                           .code = PX_NONE,
                           .unit = px_json_text(entry, "unit", ""),
                           .description = px_json_text(entry, "description", ""),
                           .source = px_json_text(entry, "source", source),
                           .group = px_json_text(entry, "group", kind == PX_METRIC ? "user" : ""),
                           .text = px_json_text(entry, "formula", "")};
    PX_TRY(px_catalog_add_alias(catalog, name, id, error));
    PX_JSON_EACH (alias, entry, "aliases")
        if (cJSON_IsString(alias))
            PX_TRY(px_catalog_add_alias(catalog, alias->valuestring, id, error));
    return PROFFX_OK;
}

/* A copy that lasts as long as the catalog, or NULL. */
static const char *keep_text(px_catalog *catalog, const char *text, size_t length) {
    uint32_t id = px_strings_add(&catalog->texts, text, length);
    return id == PX_NONE ? NULL : catalog->texts.items[id].text;
}

static proffx_status add_metric(px_catalog *catalog, const char *name, const char *text, const cJSON *entry,
                                const char *source, bool from_user, proffx_error *error) {
    static const char *const reserved[] = {"region",       "region_number", "spawn",       "node",
                                           "cmg",          "process",       "thread",      "thread_time",
                                           "thread_calls", "threads",       "processes",   "cmgs",
                                           "nodes",        "clock_mhz",     "vector_scale"};
    if (!px_formula_is_name(name) || strlen(name) >= LONGEST_NAME)
        return px_fail(error, PROFFX_ERROR_QUERY,
                       "'%.100s' cannot name a metric; use up to %d letters, digits and '_'", name,
                       LONGEST_NAME - 1);
    for (size_t i = 0; i < PX_COUNT(reserved); i++)
        if (px_text_equal_nocase(name, reserved[i]))
            return px_fail(error, PROFFX_ERROR_QUERY, "the name '%s' is reserved; choose another", name);
    px_symbol *symbol;
    PX_TRY(add_symbol(catalog, PX_METRIC, name, entry, source, &symbol, error));
    symbol->text = text;
    symbol->from_user = from_user;
    return px_formula_parse(&symbol->formula, text, name, error);
}

static proffx_status add_metrics(px_catalog *catalog, const cJSON *document, const char *source,
                                 bool from_user, proffx_error *error) {
    int position = 0;
    PX_JSON_EACH (entry, document, "metrics") {
        const char *name = px_json_text(entry, "name", NULL), *text = px_json_text(entry, "formula", NULL);
        position++;
        if (!name || !text)
            return px_fail(error, PROFFX_ERROR_INPUT, "metric %d needs the strings \"name\" and \"formula\"",
                           position);
        PX_TRY(add_metric(catalog, name, text, entry, source, from_user, error));
    }
    return PROFFX_OK;
}

static proffx_status add_events(px_catalog *catalog, proffx_error *error) {
    const char *source =
        px_json_text(catalog->family, "event_source", px_json_text(catalog->family, "source", ""));
    px_symbol *symbol;
    PX_JSON_EACH (entry, catalog->family, "events") {
        uint64_t code;
        PX_TRY(add_symbol(catalog, PX_EVENT, px_json_text(entry, "name", ""), entry, source, &symbol, error));
        symbol->cmg_wide = strcmp(px_json_text(entry, "scope", ""), "cmg") == 0;
        if (px_parse_hex(px_json_text(entry, "code", "none"), &code))
            symbol->code = (uint32_t)code;
    }
    PX_JSON_EACH (run, catalog->family, "runs") {
        for (const cJSON *name = run->child; name; name = name->next) {
            const px_symbol *event = px_catalog_find(catalog, name->valuestring);
            if (!event)
                return px_fail(error, PROFFX_ERROR_INPUT, "a standard run has the unknown event '%s'",
                               name->valuestring);
            catalog->symbols[event - catalog->symbols].standard_runs |= 1u << catalog->standard_run_count;
        }
        catalog->standard_run_count++;
    }
    PX_JSON_EACH (constant, catalog->family, "constants") {
        PX_TRY(add_symbol(catalog, PX_CONSTANT, constant->string, NULL, source, &symbol, error));
        symbol->value = cJSON_IsNumber(constant) ? constant->valuedouble : NAN;
        symbol->description = "A constant of the chip";
    }
    return PROFFX_OK;
}

proffx_status px_catalog_load(px_catalog *catalog, const char *family, proffx_error *error) {
    cJSON *own, *common;
    PX_TRY(px_embedded_parse(family, &own, error));
    PX_TRY(keep_document(catalog, own, error));
    PX_TRY(px_embedded_parse("common", &common, error));
    PX_TRY(keep_document(catalog, common, error));
    catalog->family = own;
    PX_TRY(add_events(catalog, error));
    PX_TRY(add_metrics(catalog, common, px_json_text(common, "source", ""), false, error));
    return add_metrics(catalog, own, px_json_text(own, "source", ""), false, error);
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

static proffx_status add_user_document(px_catalog *catalog, const char *path, const char *text,
                                       proffx_error *error) {
    const char *stop = text, *source = keep_text(catalog, path, strlen(path));
    errno = 0;
    cJSON *document = source ? parse_json(text, &stop) : NULL;
    if (!source || (!document && errno == ENOMEM))
        return px_no_memory(error);
    uint64_t line = 1;
    for (const char *at = text; !document && at < stop; at++)
        line += *at == '\n';
    if (!document)
        return px_fail_at(error, PROFFX_ERROR_INPUT, path, line, "not valid JSON near '%.20s'", stop);
    PX_TRY(keep_document(catalog, document, error));
    const cJSON *version = px_json_member(document, "version");
    if (version && cJSON_GetNumberValue(version) != METRIC_FILE_VERSION)
        return px_fail_at(error, PROFFX_ERROR_INPUT, path, 0,
                          "this proffx reads metric files of version %d only; use a newer one",
                          METRIC_FILE_VERSION);
    if (!cJSON_IsArray(px_json_member(document, "metrics")))
        return px_fail_at(error, PROFFX_ERROR_INPUT, path, 0,
                          "expected {\"version\": 1, \"metrics\": [{\"name\": ..., \"formula\": ...}]}");
    proffx_error cause;
    proffx_status status = add_metrics(catalog, document, source, true, &cause);
    return status == PROFFX_OK ? status : px_fail_at(error, status, path, 0, "%s", cause.message);
}

proffx_status px_catalog_add_file(px_catalog *catalog, const char *path, proffx_error *error) {
    px_buffer text = {0};
    proffx_status status = read_whole(path, &text, error);
    if (status == PROFFX_OK)
        status = add_user_document(catalog, path, px_buffer_text(&text), error);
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
    const char *name = keep_text(catalog, definition, length),
               *text = keep_text(catalog, equals + 1, strlen(equals + 1));
    if (!name || !text)
        return px_no_memory(error);
    return add_metric(catalog, name, text, NULL, "defined by the user", true, error);
}

proffx_status px_catalog_add_unlisted(px_catalog *catalog, const char *name, uint32_t code, uint32_t *symbol,
                                      proffx_error *error) {
    const px_symbol *known = px_catalog_find(catalog, name);
    *symbol =
        (uint32_t)(known && known->kind == PX_EVENT ? (size_t)(known - catalog->symbols) : catalog->count);
    if (*symbol < catalog->count)
        return PROFFX_OK;
    px_symbol *added;
    name = keep_text(catalog, name, strlen(name));
    if (!name)
        return px_no_memory(error);
    PX_TRY(add_symbol(catalog, PX_EVENT, name, NULL, "the file", &added, error));
    added->description = "An event that the catalog does not list";
    added->unlisted = true;
    added->code = code;
    return PROFFX_OK;
}

void px_catalog_clear(px_catalog *catalog) {
    for (size_t i = 0; i < catalog->count; i++)
        px_formula_clear(&catalog->symbols[i].formula);
    free(catalog->symbols);
    free(catalog->symbol_of);
    px_strings_clear(&catalog->names);
    px_strings_clear(&catalog->texts);
    cJSON_Delete(catalog->documents);
    *catalog = (px_catalog){0};
}
