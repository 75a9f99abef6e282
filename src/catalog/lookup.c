/* Questions to a loaded catalog. */
#include "catalog/catalog.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

#include <string.h>

const cJSON *px_json_member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

const char *px_json_text(const cJSON *object, const char *key, const char *otherwise) {
    const cJSON *member = px_json_member(object, key);
    return cJSON_IsString(member) ? member->valuestring : otherwise;
}

static bool has_number(const cJSON *object, const char *key, double number) {
    PX_JSON_EACH (item, object, key)
        if (item->valuedouble == number)
            return true;
    return false;
}

const px_symbol *px_catalog_find_event(const px_catalog *catalog, uint32_t code, uint32_t slot) {
    for (size_t i = 0; i < catalog->count; i++) {
        const px_symbol *symbol = &catalog->symbols[i];
        if (symbol->kind != PX_EVENT)
            continue;
        if (slot == PX_NONE && symbol->code == code)
            return symbol;
        PX_JSON_EACH (encoding, slot == PX_NONE ? NULL : symbol->json, "codes")
            if (cJSON_GetNumberValue(px_json_member(encoding, "code")) == code &&
                has_number(encoding, "slots", slot))
                return symbol;
    }
    return NULL;
}

const px_symbol *px_catalog_find(const px_catalog *catalog, const char *name) {
    char lower[128];
    size_t length = strlen(name);
    uint64_t code;
    if (length >= sizeof lower)
        return NULL;
    for (size_t i = 0; i < length; i++)
        lower[i] = px_lower(name[i]);
    uint32_t id = px_strings_find(&catalog->names, lower, length);
    if (id != PX_NONE)
        return &catalog->symbols[catalog->symbol_of[id]];
    return px_parse_hex(name, &code) && code < PX_NONE
               ? px_catalog_find_event(catalog, (uint32_t)code, PX_NONE)
               : NULL;
}

void px_catalog_suggest(const px_catalog *catalog, const char *name, char *out, size_t size) {
    const px_symbol *chosen[3] = {0};
    size_t count = 0, used = 0;
    unsigned most = PX_MIN(2 + (unsigned)strlen(name) / 6, (unsigned)strlen(name) / 2);
    out[0] = '\0';
    /* The last round takes names that contain the text. */
    for (unsigned edits = 1; edits <= most + 1; edits++) {
        for (size_t i = 0; i < catalog->names.count && count < PX_COUNT(chosen) && used < size; i++) {
            const char *known = catalog->names.items[i].text;
            const px_symbol *symbol = &catalog->symbols[catalog->symbol_of[i]];
            bool close =
                edits <= most ? px_text_distance(name, known, edits) == edits : px_text_contains(known, name);
            if (!close || symbol == chosen[0] || symbol == chosen[1])
                continue;
            used += (size_t)snprintf(out + used, size - used, "%s%s", count ? ", " : "", symbol->name);
            chosen[count++] = symbol;
        }
    }
}

void px_catalog_fill(const px_catalog *catalog, const char *pattern, unsigned run, char *out, size_t size) {
    size_t used = 0;
    for (const char *at = px_json_text(catalog->family, pattern, "run #"); *at && used + 12 < size; at++)
        used +=
            (size_t)(*at == '#' ? snprintf(out + used, 12, "%u", run) : snprintf(out + used, 2, "%c", *at));
    out[used] = '\0';
}

const cJSON *px_catalog_chip_of_clock(const px_catalog *catalog, double clock_mhz) {
    const cJSON *fallback = NULL;
    PX_JSON_EACH (chip, catalog->family, "chips") {
        if (has_number(chip, "clocks", clock_mhz))
            return chip;
        if (cJSON_IsTrue(px_json_member(chip, "default")))
            fallback = chip;
    }
    return fallback;
}

static const cJSON *chip_named(const cJSON *family, const char *name) {
    PX_JSON_EACH (chip, family, "chips") {
        if (px_text_equal_nocase(px_json_text(chip, "name", ""), name))
            return chip;
        PX_JSON_EACH (alias, chip, "aliases")
            if (px_text_equal_nocase(alias->valuestring, name))
                return chip;
    }
    return NULL;
}

void px_catalog_choose_chip(px_catalog *catalog, const char *cpu, double clock_mhz) {
    catalog->chip = cpu ? chip_named(catalog->family, cpu) : NULL;
    if (!catalog->chip)
        catalog->chip = px_catalog_chip_of_clock(catalog, clock_mhz);
    PX_JSON_EACH (constant, catalog->chip, "constants") {
        const px_symbol *symbol = px_catalog_find(catalog, constant->string);
        if (symbol)
            catalog->symbols[symbol - catalog->symbols].value = constant->valuedouble;
    }
}

proffx_status px_catalog_family_of(const char *cpu, const char **family, proffx_error *error) {
    char choices[256] = "";
    *family = NULL;
    for (const px_embedded *file = px_embedded_files; file->name && !*family; file++) {
        cJSON *document;
        PX_TRY(px_embedded_parse(file->name, &document, error));
        if (px_json_member(document, "family") &&
            (px_text_equal_nocase(cpu, file->name) || chip_named(document, cpu)))
            *family = file->name;
        PX_JSON_EACH (chip, document, "chips")
            snprintf(choices + strlen(choices), sizeof choices - strlen(choices), "%s%s",
                     *choices ? ", " : "", px_json_text(chip, "name", ""));
        cJSON_Delete(document);
    }
    return *family
               ? PROFFX_OK
               : px_fail(error, PROFFX_ERROR_ARGUMENT, "unknown CPU '%.60s'; choose from %s", cpu, choices);
}
