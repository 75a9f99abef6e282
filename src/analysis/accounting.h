/* A region's cycle accounting, made so that a disturbed run does not decide the verdict. */
#ifndef PX_ACCOUNTING_H
#define PX_ACCOUNTING_H

#include "analysis/evidence.h"

typedef enum px_accounting_basis {
    PX_AS_MEASURED,
    PX_FROM_CLEAN_RANKS, /* most ranks are undisturbed, and only they are counted */
    PX_REPAIRED,         /* the disturbed runs' extra cycles were taken out */
    PX_IN_DOUBT          /* the same, but the verdict hangs on where they were */
} px_accounting_basis;

typedef struct px_accounting {
    const px_buckets *buckets;
    double percent[PX_MOST_BUCKETS], groups[PX_GROUP_COUNT];
    double seconds; /* what 100 % stands for: the mean thread time, median over the runs */
    bool whole;     /* every bucket has a value */
    px_accounting_basis basis;
    size_t clean_ranks;
    uint32_t disturbed_runs; /* the standard runs, among those drawn on, that are disturbed on some rank */
    size_t largest_group, largest_bucket;
} px_accounting;

/* The finest set of buckets that the runs give in full, or else what there is of the fine one. */
const px_buckets *px_best_buckets(const px_evidence *evidence);
void px_account(const px_evidence *evidence, size_t row, const px_buckets *buckets, px_accounting *out);
/* A group's name, or "unknown". */
const char *px_bound(const px_evidence *evidence, const px_accounting *accounting);

#endif
