/* Which names are not a user's to define. The lists never grow, so that a stored metric file keeps opening
 * when a later release builds in one of its names. */
#include "catalog/catalog.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "catalog/document.h"

static bool is_of_every_profile(const char *name) {
    static const char *const names[] = {"thread_time", "thread_calls", "cycles",
                                        "threads",     "processes",    "cmgs",
                                        "nodes",       "clock_mhz",    "vector_scale"};
    for (size_t i = 0; i < PX_COUNT(names); i++)
        if (px_text_equal_nocase(name, names[i]))
            return true;
    return false;
}

static bool lists(const cJSON *document, const char *key, const char *name) {
    PX_JSON_EACH (each, document, key)
        if (px_text_equal_nocase(name, each->valuestring))
            return true;
    return false;
}

static proffx_status is_reserved(const px_catalog *catalog, const char *name, bool *reserved,
                                 proffx_error *error) {
    const px_symbol *symbol = px_catalog_find(catalog, name);
    cJSON *document;
    *reserved =
        is_of_every_profile(name) || (symbol && (symbol->unlisted || px_parse_hex(name, &(uint64_t){0})));
    if (*reserved || !symbol)
        return PROFFX_OK;
    PX_TRY(px_document_open("reserved", &document, error));
    *reserved = lists(document, "common", name) || lists(document, catalog->family.name, name);
    cJSON_Delete(document);
    return PROFFX_OK;
}

proffx_status px_catalog_check_free(const px_catalog *catalog, const char *name, proffx_error *error) {
    bool reserved;
    PX_TRY(is_reserved(catalog, name, &reserved, error));
    return reserved ? px_fail(error, PROFFX_ERROR_QUERY,
                              "the name '%s' is already defined: it is built in; choose another", name)
                    : PROFFX_OK;
}

static bool add_names(const cJSON *document, const char *key, px_strings *names) {
    bool sound = true;
    PX_JSON_EACH (each, document, key)
        sound &= px_strings_add_text(names, each->valuestring) != PX_NONE;
    return sound;
}

proffx_status px_catalog_first_names(const px_catalog *catalog, px_strings *names, proffx_error *error) {
    cJSON *document;
    PX_TRY(px_document_open("reserved", &document, error));
    bool sound = add_names(document, "common", names) && add_names(document, catalog->family.name, names);
    cJSON_Delete(document);
    return sound ? PROFFX_OK : px_no_memory(error);
}
