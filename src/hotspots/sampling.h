/* What top and calls share: which profile has costs, and the names that folding gives. */
#ifndef PX_HOTSPOTS_SAMPLING_H
#define PX_HOTSPOTS_SAMPLING_H

#include "query/evaluate/printed.h"
#include "table/rows.h"

typedef struct px_sampling {
    const px_samples *samples;
    px_strings more;   /* the names of the answer are the report's, and then these */
    uint32_t *name_of; /* for each of the report's names, the answer's */
    bool *outlined;    /* for each of the report's names, whether folding changed it */
    bool *inlined;     /* likewise, whether its own cost is its caller's */
} px_sampling;

/* Checks the query against a profile with samples; PROFFX_ERROR_LACKING for other profiles. Clear it in any
 * case. */
proffx_status px_sampling_open(px_sampling *sampling, const proffx_profile *profile,
                               const proffx_query *query, proffx_level level, unsigned flags,
                               proffx_error *error);
/* The number of a name in the answer, which is added if it is new. PX_NONE when out of memory. */
uint32_t px_sampling_add(px_sampling *sampling, const char *text, size_t length);
const char *px_sampling_name(const px_sampling *sampling, uint32_t name);
void px_sampling_clear(px_sampling *sampling);
/* Gives a column of costs its unit, if the table has that column. */
void px_label_costs(proffx_table *table, const px_samples *samples, px_number_column column);
/* The self costs of the call graphs within a scope. */
uint64_t px_graph_cost(const px_samples *samples, px_scope scope);

#endif
