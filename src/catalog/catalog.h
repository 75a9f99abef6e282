/* A CPU's events, constants and metrics. Names ignore case. Users' metrics have a name space of their own, so
 * that they cannot change what a built-in formula means. */
#ifndef PX_CATALOG_H
#define PX_CATALOG_H

#include "catalog/family.h"
#include "expr/formula.h"

typedef enum px_symbol_kind { PX_EVENT, PX_METRIC, PX_CONSTANT } px_symbol_kind;

/* The two ways to split all cycles into buckets. The coarse one takes fewer runs. */
typedef enum px_bucket_set { PX_FINE = 1, PX_COARSE = 2 } px_bucket_set;

/* What the cycles of a bucket went to. LOAD is the coarse set's MEMORY and CACHE together. */
typedef enum px_bucket_group {
    PX_GROUP_MEMORY,
    PX_GROUP_LOAD,
    PX_GROUP_CACHE,
    PX_GROUP_EXECUTION,
    PX_GROUP_FRONTEND,
    PX_GROUP_BARRIER,
    PX_GROUP_COMMIT,
    PX_GROUP_OTHER
} px_bucket_group;

enum { PX_GROUP_COUNT = PX_GROUP_OTHER + 1 };
extern const char *const px_group_names[PX_GROUP_COUNT];

/* Which way a metric is better. */
typedef enum px_better { PX_NEITHER, PX_LOWER, PX_HIGHER } px_better;

/* NULL for the first. */
extern const char *const px_better_names[PX_HIGHER + 1];
/* PX_NEITHER for any other word. */
px_better px_better_named(const char *word);

/* What a metric is, beyond its formula. All are zero for other symbols. */
typedef struct px_traits {
    unsigned bucket_of;    /* the px_bucket_set bits of the sets that it belongs to */
    px_bucket_group bound; /* of a bucket */
    bool remainder;        /* a bucket that is all cycles less the counts of a single run */
    bool bounded;          /* no bucket, but a percentage that must lie between 0 and 100 too */
    bool loose;            /* known to leave those bounds in a sound measurement */
    bool cycle_share;      /* a percentage of the cycles, so it converts to seconds or cycles */
    bool hidden;           /* answers to its name, but is left out of lists */
} px_traits;

/* Strings last as long as the catalog, and only `code_text` and `otherwise` can be NULL. */
typedef struct px_symbol {
    px_symbol_kind kind;
    const char *name, *unit, *description, *source;
    const char *aliases; /* for people: separated by commas */

    bool cmg_wide;          /* an event that shows the whole CMG's count on each thread */
    bool unlisted;          /* an event that a file has but the catalog has not */
    uint32_t code;          /* of an event that needs no slot; else PX_NONE */
    const char *code_text;  /* the same, as the catalog spells it */
    const char *generic;    /* what perf calls the event on every CPU, or "" */
    uint32_t target_cmg;    /* of an event that counts traffic to one CMG; else PX_NONE */
    uint32_t standard_runs; /* those that measure the event */

    const char *group, *text;
    const char *otherwise; /* what to warn of where its either() takes the second argument; may be NULL */
    px_formula formula;
    px_traits traits;
    px_better better;
    bool from_user;

    double value; /* of a constant; NaN if the chip is not known */
} px_symbol;

/* Where a code means different events in different counter slots. */
typedef struct px_slot_code {
    uint32_t code, slot, symbol;
} px_slot_code;

/* A figure that text reports print. In a report it takes the place of the CPU's metric of the same name. */
typedef struct px_reported {
    const char *name, *unit, *group, *description;
    const char *field;     /* the name under which the readers keep its value */
    const char *from_fapp; /* how fapp's AVG, MAX and MIN become the figure */
    px_better better;
    bool added_rate; /* the job's is the sum of its processes' own rates */
    bool chip_wide;  /* rests on the whole chip's memory traffic */
} px_reported;

/* In lower case, aliases too. */
typedef struct px_names {
    px_strings spellings;
    uint32_t *symbol_of;
    size_t capacity;
} px_names;

/* A zeroed catalog is empty. Symbols move when one is added. */
typedef struct px_catalog {
    px_family family;
    const px_chip *chip; /* NULL if it is not known */
    px_symbol *symbols;
    size_t count, capacity;
    px_slot_code *slot_codes;
    size_t slot_code_count, slot_code_capacity;
    px_reported *figures; /* none until px_catalog_add_figures */
    size_t figure_count;
    px_names built_in, own;
    px_strings texts;
} px_catalog;

/* `cpu` is a family, a chip or a file, whose encoding may be NULL. Clear the catalog even after a failure. */
proffx_status px_catalog_load(px_catalog *catalog, const char *cpu, const char *encoding,
                              proffx_error *error);
/* Sets `chip` and its constants: by name if `cpu` is one, else by the clock, else the default, if any. */
void px_catalog_choose_chip(px_catalog *catalog, const char *cpu, double clock_mhz);
/* For a profile that has a text report. Call it once. */
proffx_status px_catalog_add_figures(px_catalog *catalog, proffx_error *error);
/* `encoding` is as for px_decode. */
proffx_status px_catalog_add_file(px_catalog *catalog, const char *path, const char *encoding,
                                  proffx_error *error);
/* Adds "name=formula". */
proffx_status px_catalog_define(px_catalog *catalog, const char *definition, proffx_error *error);
/* Finds or adds an event that the catalog does not list. */
proffx_status px_catalog_add_unlisted(px_catalog *catalog, const char *name, uint32_t code, uint32_t *symbol,
                                      proffx_error *error);
proffx_status px_catalog_add_alias(px_catalog *catalog, const char *name, uint32_t symbol,
                                   proffx_error *error);
void px_catalog_clear(px_catalog *catalog);

/* A user's metric, by name or alias; NULL if unknown. */
const px_symbol *px_catalog_find_own(const px_catalog *catalog, const char *name);
/* Any other symbol, by name, alias or hexadecimal code; NULL if unknown. */
const px_symbol *px_catalog_find(const px_catalog *catalog, const char *name);
/* `slot` is PX_NONE where a code alone decides. */
const px_symbol *px_catalog_find_event(const px_catalog *catalog, uint32_t code, uint32_t slot);
/* The event that perf gives this name on every CPU; NULL if there is none. */
const px_symbol *px_catalog_find_generic(const px_catalog *catalog, const char *name);
/* NaN if it has no such constant. */
double px_catalog_constant(const px_catalog *catalog, const char *name);
/* NULL if unknown. */
const px_reported *px_catalog_find_figure(const px_catalog *catalog, const char *name);
/* Up to three names close to `name`, separated by commas; empty if none is close. */
void px_catalog_suggest(const px_catalog *catalog, const char *name, char *out, size_t size);

#endif
