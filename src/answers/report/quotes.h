/* The compiler's reasons in a report: further advice, and the part that lists each region's loops. */
#ifndef PX_ANSWERS_REPORT_QUOTES_H
#define PX_ANSWERS_REPORT_QUOTES_H

#include "diagnosis/advice.h"
#include "hotspots/join.h"
#include "hotspots/region.h"

/* A zeroed one quotes nothing. */
typedef struct px_quotes {
    px_build build;
    px_choice chosen;
    px_hot_loops hot;     /* if the profile has sampled loops */
    const char *no_lines; /* if it has samples of perf without them: how to get them */
    px_region_code code;  /* of the current region, otherwise */
    px_loop_sites sites;  /* its loops */
    proffx_table *loops;
} px_quotes;

/* Reads the query's listings and sources, if it has any. Clear the quotes even after a failure. */
proffx_status px_quotes_open(px_quotes *quotes, const proffx_profile *profile, const proffx_query *query,
                             unsigned variant, proffx_error *error);
/* Finds the region's loops, and makes them the audience. Adds the advice that goes before any other. */
void px_quotes_begin(px_quotes *quotes, px_advising *about, proffx_table *advice);
/* Adds a region's advice, after that from its figures. */
void px_quote_compiler(px_quotes *quotes, const px_advising *about, proffx_table *advice,
                       proffx_table *techniques);
/* Moves the part and the warnings into the report. */
proffx_status px_quotes_attach(px_quotes *quotes, proffx_table *report, proffx_error *error);
void px_quotes_clear(px_quotes *quotes);

#endif
