/* A region's cycles, split into buckets and their groups. */
#ifndef PX_DIAGNOSIS_BUCKETS_H
#define PX_DIAGNOSIS_BUCKETS_H

#include "summary/summary.h"

typedef enum px_accounting_basis {
    PX_AS_MEASURED,
    PX_FROM_CLEAN_RANKS, /* most ranks are undisturbed, and only they are counted */
    PX_REPAIRED,         /* the disturbed runs' extra cycles were taken out */
    PX_IN_DOUBT          /* the same, but the verdict hangs on where they were */
} px_accounting_basis;

typedef struct px_accounting {
    const px_metrics *buckets;
    double percent[PX_MOST_BUCKETS], groups[PX_GROUP_COUNT];
    double seconds; /* what 100 % stands for: the mean thread's counted time, median over the runs */
    double counted; /* the part of its time that has cycles; without a clock, the most that it can be */
    bool whole;     /* every bucket has a value */
    px_accounting_basis basis;
    size_t clean_ranks;
    uint32_t disturbed_runs; /* the standard runs, among those drawn on, that are disturbed on some rank */
    size_t largest_group, largest_bucket;
} px_accounting;

static inline px_bucket_group px_group_of(const px_accounting *accounting, size_t bucket) {
    return accounting->buckets->items[bucket].traits.bound;
}

/* Then the cycles cannot say what limits the region. */
static inline bool px_is_mostly_uncounted(const px_accounting *accounting) {
    return 2 * accounting->counted < 1;
}

/* Sets all that follows from `percent`. The group "other" is never the largest. */
void px_total_up(px_accounting *out);

#endif
