#include "analysis/accounting.h"

#include <math.h>
#include <string.h>

/* In percentage points: how far separate runs may disagree without any disturbance. */
#define GOOD_FIT 2.5

const px_buckets *px_best_buckets(const px_evidence *evidence) {
    return !evidence->fine.complete && evidence->coarse.complete ? &evidence->coarse : &evidence->fine;
}

static size_t group_of(const px_accounting *accounting, size_t bucket) {
    return accounting->buckets->items[bucket].group;
}

static void total_up(px_accounting *out) {
    memset(out->groups, 0, sizeof out->groups);
    out->whole = out->buckets->complete;
    out->largest_bucket = out->largest_group = 0;
    for (size_t i = 0; i < out->buckets->count; i++) {
        out->whole &= !isnan(out->percent[i]);
        out->groups[group_of(out, i)] += out->percent[i];
        out->largest_bucket = out->percent[i] > out->percent[out->largest_bucket] ? i : out->largest_bucket;
    }
    for (size_t group = 0; group < PX_GROUP_OTHER; group++)
        out->largest_group =
            out->groups[group] > out->groups[out->largest_group] ? group : out->largest_group;
}

/* A run that was faster than the rest has no extra cycles, and its shares stand. */
static uint32_t disturbed_runs_of(const px_evidence *evidence, size_t rank_row, uint32_t among) {
    uint32_t runs = 0;
    for (size_t run = 0; run < evidence->profile->run_count; run++)
        if (evidence->profile->runs[run].standard && px_is_disturbed(evidence, rank_row, run) &&
            evidence->rank_times[run][rank_row] > evidence->rank_median[rank_row])
            runs |= 1u << (evidence->profile->runs[run].number - 1);
    return runs & among;
}

static void average_clean_ranks(const px_evidence *evidence, px_span ranks, uint32_t used,
                                px_accounting *out) {
    const double *columns[PX_MOST_BUCKETS];
    double sums[PX_MOST_BUCKETS] = {0}, weight = 0;
    for (size_t i = 0; i < out->buckets->count; i++)
        columns[i] = proffx_table_f64(evidence->ranks,
                                      proffx_table_find_column(evidence->ranks, out->buckets->items[i].name));
    for (size_t row = ranks.first; row < ranks.end; row++) {
        if (disturbed_runs_of(evidence, row, used) || !(evidence->rank_median[row] > 0))
            continue;
        weight += evidence->rank_median[row];
        for (size_t i = 0; i < out->buckets->count; i++)
            sums[i] += evidence->rank_median[row] * (columns[i] ? columns[i][row] : NAN);
    }
    for (size_t i = 0; i < out->buckets->count; i++)
        out->percent[i] = weight > 0 ? sums[i] / weight : NAN;
    out->basis = PX_FROM_CLEAN_RANKS;
}

/* Runs that saw different behaviour leave negative buckets or a large remainder. */
static double misfit(const px_accounting *accounting) {
    double total = 0;
    for (size_t i = 0; i < accounting->buckets->count; i++)
        total += group_of(accounting, i) == PX_GROUP_OTHER ? fabs(accounting->percent[i])
                                                           : fmax(-accounting->percent[i], 0);
    return total;
}

static bool is_affected(const px_accounting *accounting, size_t bucket) {
    return accounting->buckets->items[bucket].runs & accounting->disturbed_runs &&
           group_of(accounting, bucket) != PX_GROUP_OTHER;
}

/* Other jobs and the system can make a core wait for memory or for another thread, but not for its own pipes.
 */
static bool is_exposed(const px_accounting *accounting, size_t bucket) {
    px_bucket_group group = accounting->buckets->items[bucket].group;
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
    total_up(out);
    for (size_t i = 0; any && i < out->buckets->count; i++) {
        px_accounting trial = before;
        trial.percent[i] -= surplus;
        total_up(&trial);
        if (suspect[i] && trial.largest_group != out->largest_group)
            out->basis = PX_IN_DOUBT;
    }
}

/* The extra time of the disturbed runs among `runs`, in percent of the median. */
static double extra_time(const px_evidence *evidence, px_span ranks, uint32_t runs) {
    double extra = 0;
    for (size_t run = 0; run < evidence->profile->run_count; run++) {
        const px_run *each = &evidence->profile->runs[run];
        double time = 0, usual = 0;
        for (size_t row = ranks.first; each->standard && runs >> (each->number - 1) & 1 && row < ranks.end;
             row++) {
            time += evidence->rank_times[run][row];
            usual += evidence->rank_median[row];
        }
        extra += usual > 0 ? 100 * (time / usual - 1) : 0;
    }
    return extra;
}

/* Timed by the median, a disturbed run's buckets are right but for two: the one that the extra cycles fell
 * into, and the remainder that they were then subtracted from. Only if everything slowed down alike is the
 * run's own time the better base. */
static void repair(const px_evidence *evidence, size_t row, px_accounting *out) {
    px_accounting steady = *out;
    double total = 0;
    for (size_t i = 0; i < out->buckets->count; i++)
        if (out->buckets->items[i].runs & out->disturbed_runs)
            steady.percent[i] = px_cell(evidence->steady_job, out->buckets->items[i].name, row);
    px_accounting own = *out;
    bool own_fits = misfit(&own) + GOOD_FIT < misfit(&steady) && misfit(&own) < 2 * GOOD_FIT;
    *out = steady;
    out->basis = PX_REPAIRED;
    for (size_t i = 0; i < out->buckets->count; i++) {
        const px_bucket *bucket = &out->buckets->items[i];
        if (is_affected(out, i) && (out->percent[i] < -GOOD_FIT || bucket->rest_of_one_run))
            out->percent[i] = fmax(out->percent[i] + extra_time(evidence, px_ranks_of(evidence, row),
                                                                bucket->runs & out->disturbed_runs),
                                   0);
        total += group_of(out, i) == PX_GROUP_OTHER ? 0 : out->percent[i];
    }
    for (size_t i = 0; i < out->buckets->count; i++)
        if (group_of(out, i) == PX_GROUP_OTHER)
            out->percent[i] = fmax(100 - total, 0);
    if (total > 100)
        remove_surplus(out, total - 100);
    total_up(out);
    if (own_fits) {
        own.basis = out->basis == PX_REPAIRED && out->largest_group == own.largest_group ? PX_AS_MEASURED
                                                                                         : PX_IN_DOUBT;
        *out = own;
    }
}

void px_account(const px_evidence *evidence, size_t row, const px_buckets *buckets, px_accounting *out) {
    px_span ranks = px_ranks_of(evidence, row);
    uint32_t used = 0;
    *out = (px_accounting){.buckets = buckets, .seconds = px_cell(evidence->job, "mean.thread.time", row)};
    for (size_t i = 0; i < buckets->count; i++) {
        out->percent[i] = px_cell(evidence->job, buckets->items[i].name, row);
        used |= buckets->items[i].runs;
    }
    used = px_steady_figures(evidence, row) == evidence->job ? 0 : used;
    for (size_t rank = ranks.first; used && rank < ranks.end; rank++) {
        uint32_t runs = disturbed_runs_of(evidence, rank, used);
        out->disturbed_runs |= runs;
        out->clean_ranks += runs == 0;
    }
    total_up(out);
    if (out->disturbed_runs && 2 * out->clean_ranks >= ranks.end - ranks.first)
        average_clean_ranks(evidence, ranks, used, out);
    else if (out->disturbed_runs && out->whole)
        repair(evidence, row, out);
    total_up(out);
}

const char *px_bound(const px_evidence *evidence, const px_accounting *accounting) {
    bool known =
        accounting->buckets == &evidence->fine && accounting->whole && accounting->basis != PX_IN_DOUBT;
    return known ? px_group_names[accounting->largest_group] : "unknown";
}
