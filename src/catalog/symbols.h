/* Adding to a catalog, for this folder. Texts are copied. The new symbol is the last, and what `entry` does
 * not say of it, or all if that is NULL, has a default. */
#ifndef PX_SYMBOLS_H
#define PX_SYMBOLS_H

#include "catalog/catalog.h"
#include "catalog/document.h"

proffx_status px_add_symbol(px_catalog *catalog, px_symbol_kind kind, const char *name, const cJSON *entry,
                            const char *source, proffx_error *error);
/* Checks the name and parses the formula. The traits are left to the caller. */
proffx_status px_add_metric(px_catalog *catalog, const char *name, const char *formula, const cJSON *entry,
                            const char *source, proffx_error *error);
/* The same for a user's metric, whose name and aliases must be free. */
proffx_status px_add_own_metric(px_catalog *catalog, const char *name, const char *formula,
                                const cJSON *entry, const char *source, proffx_error *error);

static inline px_symbol *px_last_symbol(px_catalog *catalog) {
    return &catalog->symbols[catalog->count - 1];
}

#endif
