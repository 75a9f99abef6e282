/* How evenly a rank's threads share a region's work, and who stands out. */
#ifndef PX_DIAGNOSIS_THREAD_BALANCE_H
#define PX_DIAGNOSIS_THREAD_BALANCE_H

#include "summary/summary.h"

typedef struct px_thread_balance {
    double percent;     /* the mean work over the largest; NaN if unknown or there is nothing to compare */
    double alone;       /* of the busiest thread's work, the percentage beyond the next one's */
    px_measure measure; /* of that work */
    size_t entered;     /* the most threads of one rank that enter the region */
    size_t team;        /* the threads that a rank has */
    uint32_t busiest;   /* the thread that stands out most, or 0 */
    bool serial;        /* one thread stands out, and the others are even */
    bool may_be_mpi;    /* nothing shows that it works meanwhile */
    bool slower;        /* the busiest thread does the same work as the others */
} px_thread_balance;

/* Of one process, or of all for PX_NONE. Adds the region's outliers to the table. */
proffx_status px_weigh_threads(const px_summary *summary, size_t region, uint32_t process,
                               px_thread_balance *out, proffx_table *outliers, proffx_error *error);

#endif
