/* How evenly the ranks share a region's work, and who stands out. */
#ifndef PX_DIAGNOSIS_RANK_BALANCE_H
#define PX_DIAGNOSIS_RANK_BALANCE_H

#include "diagnosis/awaited.h"

typedef enum px_rank_measure {
    PX_BY_ELAPSED_TIME, /* waits included */
    PX_BY_USEFUL_TIME,  /* outside MPI, as its records have it */
    PX_BY_WORK          /* less the waits that the counts show */
} px_rank_measure;

const char *px_rank_measure_name(px_rank_measure measure);

/* NaN where there is nothing to compare. */
typedef struct px_rank_balance {
    double percent;        /* the mean time over the longest */
    double slowest_excess; /* of the slowest rank over the median rank, in percent */
    size_t entered;        /* the ranks in the files that enter the region */
    size_t listed;         /* those that could have: any that stays out counts as idle */
    bool slower;           /* the slowest rank does no more than the mean one */
    bool unsteady;         /* half of the slowest rank's runs were disturbed */
    px_polling polling;
    uint32_t lopsided; /* the slowest rank, if its own threads are why; else PX_NONE */
    px_rank_measure measure;
} px_rank_balance;

/* Adds the region's outliers to the table. */
proffx_status px_weigh_ranks(const px_summary *summary, size_t region, px_rank_balance *out,
                             proffx_table *outliers, proffx_error *error);
/* The mean over the largest of the ranks' samples outside MPI and barriers, in percent; NaN unless all are
 * printed, with enough samples. Ranks that wait for each other take the same time, so only this shows which
 * ones keep the others waiting. `slower` tells whether the busiest one does no more flop. */
double px_sampled_balance(const px_summary *summary, bool *slower);

#endif
