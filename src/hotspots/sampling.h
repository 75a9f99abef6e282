/* What top and calls share: which profile has costs, and the names that folding gives. */
#ifndef PX_HOTSPOTS_SAMPLING_H
#define PX_HOTSPOTS_SAMPLING_H

#include "query/evaluate/printed.h"
#include "table/rows.h"

typedef struct px_sampling {
    const px_samples *samples;
    px_strings names;  /* of the answer */
    uint32_t *name_of; /* for each of the report's names, its place in `names` */
    bool *outlined;    /* for each of the report's names, whether folding changed it */
    bool *inlined;     /* likewise, whether its own cost is its caller's */
} px_sampling;

/* Checks the query against a profile with samples; PROFFX_ERROR_LACKING for other profiles. Clear it in any
 * case. */
proffx_status px_sampling_open(px_sampling *sampling, const proffx_profile *profile,
                               const proffx_query *query, proffx_level level, unsigned flags,
                               proffx_error *error);
void px_sampling_clear(px_sampling *sampling);
/* Gives a column of costs its unit, if the table has that column. */
void px_label_costs(proffx_table *table, const px_samples *samples, px_number_column column);
/* The self costs of the call graphs within a scope. */
uint64_t px_graph_cost(const px_samples *samples, px_scope scope);

#endif
