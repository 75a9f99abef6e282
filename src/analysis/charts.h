/* The data behind a report's charts. Its size does not grow with the job. */
#ifndef PX_CHARTS_H
#define PX_CHARTS_H

#include "analysis/accounting.h"
#include "analysis/balance.h"

typedef struct px_charts {
    proffx_table *breakdown;    /* the groups of cycle accounting for some threads or ranks */
    proffx_table *heat;         /* thread work by band of ranks and of threads */
    proffx_table *distribution; /* how many ranks take how long */
    proffx_table *by_thread;    /* the buckets of every thread, in a small job; else NULL */
} px_charts;

/* px_charts_attach releases the charts, even after a failure. */
proffx_status px_charts_begin(px_charts *charts, const px_evidence *evidence, proffx_error *error);
proffx_status px_charts_add_region(px_charts *charts, const px_evidence *evidence, const px_threads *threads,
                                   size_t row, proffx_error *error);
void px_charts_attach(px_charts *charts, proffx_table *report);

#endif
