/* Questions to a loaded catalog. */
#include "catalog/catalog.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

#include <string.h>

const px_symbol *px_catalog_find_event(const px_catalog *catalog, uint32_t code, uint32_t slot) {
    for (size_t i = 0; slot == PX_NONE && i < catalog->count; i++)
        if (catalog->symbols[i].kind == PX_EVENT && catalog->symbols[i].code == code)
            return &catalog->symbols[i];
    for (size_t i = 0; i < catalog->slot_code_count; i++)
        if (catalog->slot_codes[i].code == code && catalog->slot_codes[i].slot == slot)
            return &catalog->symbols[catalog->slot_codes[i].symbol];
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
