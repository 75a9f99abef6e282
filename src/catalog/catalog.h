/* A CPU's events, constants and metrics. All names share one space and ignore case. */
#ifndef PX_CATALOG_H
#define PX_CATALOG_H

#include "expr/formula.h"

#include <cjson/cJSON.h>

typedef enum px_symbol_kind { PX_EVENT, PX_METRIC, PX_CONSTANT } px_symbol_kind;

/* Strings are never NULL and last as long as the catalog. */
typedef struct px_symbol {
    px_symbol_kind kind;
    const char *name, *unit, *description, *source;
    const cJSON *json; /* its entry, if it has one */

    bool cmg_wide;          /* an event that shows the whole CMG's count on each thread */
    bool unlisted;          /* an event that a file has but the catalog has not */
    uint32_t code;          /* of an event that needs no slot; else PX_NONE */
    uint32_t standard_runs; /* bit N - 1 is set if standard run N measures the event */

    const char *group, *text;
    px_formula formula;
    bool from_user;

    double value; /* of a constant; NaN if the chip is not known */
} px_symbol;

/* A zeroed catalog is empty. Symbols move when one is added. */
typedef struct px_catalog {
    const cJSON *family; /* the built-in document, or NULL */
    const cJSON *chip;   /* its entry in "chips", or NULL */
    unsigned standard_run_count;
    px_symbol *symbols;
    size_t count, capacity;
    px_strings names; /* in lower case, aliases too */
    uint32_t *symbol_of;
    size_t name_capacity;
    px_strings texts;
    cJSON *documents; /* an array that owns every parsed file */
} px_catalog;

typedef struct px_embedded {
    const char *name, *json;
} px_embedded;

/* The files under data/ that the build embeds. The last name is NULL. */
extern const px_embedded px_embedded_files[];

/* Parses an embedded file. The caller deletes the result. */
proffx_status px_embedded_parse(const char *name, cJSON **document, proffx_error *error);

/* Clear the catalog even after a failure. */
proffx_status px_catalog_load(px_catalog *catalog, const char *family, proffx_error *error);
/* The family that `cpu`, a family or a chip, belongs to. An unknown name fails with the choices. */
proffx_status px_catalog_family_of(const char *cpu, const char **family, proffx_error *error);
/* Sets `chip` and its constants: by name if `cpu` is one, else by the clock, else the default, if any. */
void px_catalog_choose_chip(px_catalog *catalog, const char *cpu, double clock_mhz);
/* The entry in "chips" that the clock implies, or NULL. */
const cJSON *px_catalog_chip_of_clock(const px_catalog *catalog, double clock_mhz);
proffx_status px_catalog_add_file(px_catalog *catalog, const char *path, proffx_error *error);
/* Adds "name=formula". */
proffx_status px_catalog_define(px_catalog *catalog, const char *definition, proffx_error *error);
/* Finds or adds an event that the catalog does not list. */
proffx_status px_catalog_add_unlisted(px_catalog *catalog, const char *name, uint32_t code, uint32_t *symbol,
                                      proffx_error *error);
proffx_status px_catalog_add_alias(px_catalog *catalog, const char *name, uint32_t symbol,
                                   proffx_error *error);
void px_catalog_clear(px_catalog *catalog);

/* By name, alias or hexadecimal code; NULL if unknown. */
const px_symbol *px_catalog_find(const px_catalog *catalog, const char *name);
/* `slot` is PX_NONE where a code alone decides. */
const px_symbol *px_catalog_find_event(const px_catalog *catalog, uint32_t code, uint32_t slot);
/* Up to three names close to `name`, separated by commas; empty if none is close. */
void px_catalog_suggest(const px_catalog *catalog, const char *name, char *out, size_t size);
/* The family's "file", "measure" or "convert" pattern with the run's number filled in. */
void px_catalog_fill(const px_catalog *catalog, const char *pattern, unsigned run, char *out, size_t size);

/* A member of an object, which may be NULL. */
const cJSON *px_json_member(const cJSON *object, const char *key);
const char *px_json_text(const cJSON *object, const char *key, const char *otherwise);
#define PX_JSON_EACH(item, object, key)                                                                      \
    for (const cJSON *(item) = px_json_member(object, key) ? px_json_member(object, key)->child : NULL;      \
         (item); (item) = (item)->next)

#endif
