/* How evenly ranks and threads share a region's work, and who stands out. */
#ifndef PX_BALANCE_H
#define PX_BALANCE_H

#include "analysis/evidence.h"

/* A row per thread, with the columns that px_thread_work needs. */
typedef struct px_threads {
    proffx_table *table;
    const uint64_t *process, *thread;
    const double *time, *barrier;
    size_t instructions; /* a column */
    bool indistinct;     /* the times say nothing about each thread's work */
} px_threads;

/* Free `threads->table` in any case. */
proffx_status px_threads_ask(const px_evidence *evidence, px_threads *threads, proffx_error *error);
/* The thread's median time, less its barrier wait where that is known. */
double px_thread_work(const px_threads *threads, size_t row);

/* Mean over maximum, in percent; NaN where there is nothing to compare. */
typedef struct px_balance {
    double ranks, threads;
    double slowest_excess; /* of the slowest rank over the median rank, in percent */
} px_balance;

void px_add_outlier_columns(const px_evidence *evidence, proffx_table *outliers);
/* Adds the region's outliers to the table. `row` is a row of the job table. */
proffx_status px_weigh_balance(const px_evidence *evidence, const px_threads *threads, size_t row,
                               px_balance *balance, proffx_table *outliers, proffx_error *error);

/* For a fipp report: each printed rank's samples, split into work, barrier and MPI, and the balance of the
 * work. Ranks that wait for each other take the same time, so only this shows which ones keep the others
 * waiting. Leaves `*ranks` NULL if the report has no costs by rank. */
proffx_status px_weigh_samples(const px_evidence *evidence, proffx_table **ranks, double *balance,
                               proffx_error *error);

#endif
