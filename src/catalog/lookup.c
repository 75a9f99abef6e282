/* Questions to a loaded catalog. */
#include "catalog/catalog.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>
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

const px_symbol *px_catalog_find_generic(const px_catalog *catalog, const char *name) {
    for (size_t i = 0; i < catalog->count; i++)
        if (*name && strcmp(catalog->symbols[i].generic, name) == 0)
            return &catalog->symbols[i];
    return NULL;
}

double px_catalog_constant(const px_catalog *catalog, const char *name) {
    const px_symbol *symbol = px_catalog_find(catalog, name);
    return symbol && symbol->kind == PX_CONSTANT ? symbol->value : NAN;
}

static const px_symbol *find_among(const px_catalog *catalog, const px_names *names, const char *name) {
    char lower[128];
    size_t length = strlen(name);
    if (length >= sizeof lower)
        return NULL;
    for (size_t i = 0; i < length; i++)
        lower[i] = px_lower(name[i]);
    uint32_t id = px_strings_find(&names->spellings, lower, length);
    return id == PX_NONE ? NULL : &catalog->symbols[names->symbol_of[id]];
}

const px_symbol *px_catalog_find_own(const px_catalog *catalog, const char *name) {
    return find_among(catalog, &catalog->own, name);
}

const px_symbol *px_catalog_find(const px_catalog *catalog, const char *name) {
    const px_symbol *symbol = find_among(catalog, &catalog->built_in, name);
    uint64_t code;
    return !symbol && px_parse_hex(name, &code) && code < PX_NONE
               ? px_catalog_find_event(catalog, (uint32_t)code, PX_NONE)
               : symbol;
}

void px_catalog_suggest(const px_catalog *catalog, const char *name, char *out, size_t size) {
    const px_symbol *chosen[3] = {0};
    size_t count = 0, used = 0, first_own = catalog->built_in.spellings.count;
    unsigned most = PX_MIN(2 + (unsigned)strlen(name) / 6, (unsigned)strlen(name) / 2);
    out[0] = '\0';
    /* The last round takes names that contain the text. */
    for (unsigned edits = 1; edits <= most + 1; edits++) {
        for (size_t i = 0;
             i < first_own + catalog->own.spellings.count && count < PX_COUNT(chosen) && used < size; i++) {
            const px_names *names = i < first_own ? &catalog->built_in : &catalog->own;
            size_t id = i < first_own ? i : i - first_own;
            const char *known = names->spellings.items[id].text;
            const px_symbol *symbol = &catalog->symbols[names->symbol_of[id]];
            bool close =
                edits <= most ? px_text_distance(name, known, edits) == edits : px_text_contains(known, name);
            if (!close || symbol == chosen[0] || symbol == chosen[1])
                continue;
            used += (size_t)snprintf(out + used, size - used, "%s%s", count ? ", " : "", symbol->name);
            chosen[count++] = symbol;
        }
    }
}
