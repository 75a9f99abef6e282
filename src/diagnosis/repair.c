/* Takes a disturbed run's extra cycles out of a cycle accounting, where too few ranks are undisturbed.
 *
 * Say that a region takes 10 s: 4 s waiting for memory, 3 s for results, 2.5 s committing, 0.5 s other. The
 * run that measured the memory wait took 13 s, since another job held the memory up for 3 s. Its own share,
 * 7 of 13 s, is 54 %.
 *
 *                                    memory  execution  commit  other
 *     1. timed by the median, 10 s     70       30        25     -25    other is what the rest leave
 *     2. extra time given back         70       30        25     -25    nothing to do in this case
 *     3. brought to 100 %              45       30        25       0    the truth is 40, 30, 25, 5
 *
 * After step 1 every bucket is right but for two: the one that the extra cycles fell into, and the one that
 * they were then subtracted from. If the latter is not "other", it shows as negative or is the remainder of
 * that run, and step 2 adds the extra 30 % to it again. Step 3 takes the surplus, 25, from those buckets of
 * the disturbed run that are large enough to hold it.
 *
 * If instead everything slowed down alike, the run's own shares were right all along. That shows in their
 * adding up better than those of step 1, and then they stand.
 */
#include "diagnosis/repair.h"

#include <math.h>

/* In percentage points: how far separate runs may disagree without any disturbance. */
#define GOOD_FIT 2.5

/* Runs that saw different behaviour leave negative buckets or a large remainder. */
static double misfit(const px_accounting *accounting) {
    double total = 0;
    for (size_t i = 0; i < accounting->buckets->count; i++)
        total += px_group_of(accounting, i) == PX_GROUP_OTHER ? fabs(accounting->percent[i])
                                                              : fmax(-accounting->percent[i], 0);
    return total;
}

static bool is_affected(const px_accounting *accounting, size_t bucket) {
    return accounting->buckets->items[bucket].runs & accounting->disturbed_runs &&
           px_group_of(accounting, bucket) != PX_GROUP_OTHER;
}

/* Other jobs and the system can make a core wait for memory or for another thread, but not for its own pipes.
 */
static bool is_exposed(const px_accounting *accounting, size_t bucket) {
    px_bucket_group group = accounting->buckets->items[bucket].traits.bound;
    return group != PX_GROUP_EXECUTION && group != PX_GROUP_COMMIT;
}

/* The surplus went into a bucket that is large enough to hold it. If several are, each gives up its part, and
 * the verdict must survive any one of them giving up all. If none is, the whole run slowed down. */
static void remove_surplus(px_accounting *out, double surplus) {
    bool suspect[PX_MOST_BUCKETS] = {0}, any = false;
    double pool = 0;
    for (size_t i = 0; i < out->buckets->count; i++)
        any |= suspect[i] =
            is_affected(out, i) && is_exposed(out, i) && out->percent[i] >= surplus - GOOD_FIT;
    for (size_t i = 0; i < out->buckets->count; i++) {
        suspect[i] = any ? suspect[i] : is_affected(out, i);
        pool += suspect[i] ? out->percent[i] : 0;
    }
    px_accounting before = *out;
    for (size_t i = 0; pool > 0 && i < out->buckets->count; i++)
        out->percent[i] *= suspect[i] ? fmax(1 - surplus / pool, 0) : 1;
    px_total_up(out);
    for (size_t i = 0; any && i < out->buckets->count; i++) {
        px_accounting trial = before;
        trial.percent[i] -= surplus;
        px_total_up(&trial);
        if (suspect[i] && trial.largest_group != out->largest_group)
            out->basis = PX_IN_DOUBT;
    }
}

/* The extra time of the disturbed runs among `runs`, in percent of the median. */
static double extra_time(const px_summary *summary, px_span ranks, uint32_t runs) {
    double extra = 0;
    for (size_t run = 0; run < summary->run_count; run++) {
        const px_summary_run *each = &summary->runs[run];
        double time = 0, usual = 0;
        for (size_t row = ranks.first; each->standard && runs >> (each->number - 1) & 1 && row < ranks.end;
             row++) {
            time += summary->runs[run].rank_times[row];
            usual += summary->rank_median[row];
        }
        extra += usual > 0 ? 100 * (time / usual - 1) : 0;
    }
    return extra;
}

/* Step 1. */
static void time_by_median(const px_summary *summary, size_t region, px_accounting *out) {
    for (size_t i = 0; i < out->buckets->count; i++)
        if (out->buckets->items[i].runs & out->disturbed_runs)
            out->percent[i] = px_cell(summary->steady_job, out->buckets->items[i].name, region);
}

/* Step 2. */
static void give_back_extra_time(const px_summary *summary, size_t region, px_accounting *out) {
    for (size_t i = 0; i < out->buckets->count; i++) {
        const px_metric *bucket = &out->buckets->items[i];
        if (is_affected(out, i) && (out->percent[i] < -GOOD_FIT || bucket->traits.remainder))
            out->percent[i] = fmax(out->percent[i] + extra_time(summary, px_ranks_of(summary, region),
                                                                bucket->runs & out->disturbed_runs),
                                   0);
    }
}

/* Step 3. */
static void bring_to_100(px_accounting *out) {
    double total = 0;
    for (size_t i = 0; i < out->buckets->count; i++)
        total += px_group_of(out, i) == PX_GROUP_OTHER ? 0 : out->percent[i];
    for (size_t i = 0; i < out->buckets->count; i++)
        if (px_group_of(out, i) == PX_GROUP_OTHER)
            out->percent[i] = fmax(100 - total, 0);
    if (total > 100)
        remove_surplus(out, total - 100);
    px_total_up(out);
}

void px_repair_accounting(const px_summary *summary, size_t region, px_accounting *out) {
    px_accounting own = *out;
    time_by_median(summary, region, out);
    bool own_fits = misfit(&own) + GOOD_FIT < misfit(out) && misfit(&own) < 2 * GOOD_FIT;
    out->basis = PX_REPAIRED;
    give_back_extra_time(summary, region, out);
    bring_to_100(out);
    if (!own_fits)
        return;
    own.basis =
        out->basis == PX_REPAIRED && out->largest_group == own.largest_group ? PX_AS_MEASURED : PX_IN_DOUBT;
    *out = own;
}
