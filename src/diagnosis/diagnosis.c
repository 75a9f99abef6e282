#include "diagnosis/diagnosis.h"

#include "base/frames.h"
#include "diagnosis/mpi_costs.h"
#include "summary/rank_waits.h"
#include "summary/samples.h"

#include <math.h>

proffx_status px_diagnose(const px_summary *summary, size_t region, px_diagnosis *out, proffx_table *outliers,
                          proffx_error *error) {
    *out = (px_diagnosis){.region = region, .threads = {.percent = NAN, .alone = NAN}};
    out->work_balance = px_sampled_balance(summary, &out->sampled_slower);
    px_account(summary, region, px_best_buckets(summary), &out->accounting);
    out->split = px_split_time(summary, region, &out->accounting);
    PX_TRY(px_weigh_ranks(summary, region, &out->ranks, outliers, error));
    if (!summary->threads.measures)
        return PROFFX_OK;
    uint32_t lopsided = out->ranks.lopsided;
    PX_TRY(px_weigh_threads(summary, region, PX_NONE, &out->threads, lopsided == PX_NONE ? outliers : NULL,
                            error));
    return lopsided == PX_NONE
               ? PROFFX_OK
               : px_weigh_threads(summary, region, lopsided, &out->awaited_threads, outliers, error);
}

/* Advice sees the accounting that the report shows, and no other bucket. */
static void set_accounting_facts(const px_summary *summary, const px_accounting *accounting,
                                 px_facts *facts) {
    static const char *const groups[PX_GROUP_COUNT] = {"group_memory",    "group_load",     "group_cache",
                                                       "group_execution", "group_frontend", "group_barrier",
                                                       "group_commit",    "group_other"};
    const px_metrics *unused = accounting->buckets == &summary->fine ? &summary->coarse : &summary->fine;
    bool trusted = accounting->basis != PX_IN_DOUBT;
    for (size_t i = 0; i < unused->count; i++)
        px_facts_set(facts, unused->items[i].name, NAN);
    for (size_t i = 0; i < accounting->buckets->count; i++)
        px_facts_set(facts, accounting->buckets->items[i].name, trusted ? accounting->percent[i] : NAN);
    for (size_t group = 0; group < PX_GROUP_COUNT; group++)
        px_facts_put(facts, groups[group],
                     accounting->whole && trusted ? (px_known){accounting->groups[group], 0}
                                                  : (px_known){NAN, summary->lacking_runs});
}

static void set_thread_facts(const px_thread_balance *threads, px_facts *facts) {
    px_facts_set(facts, "thread_balance", threads->percent);
    px_facts_set(facts, "thread_loss", 100 - threads->percent);
    bool may_sleep = threads->measure == PX_WORK_TASK_CLOCK || threads->measure == PX_WORK_FLOP;
    px_facts_set(facts, "waking_balance", may_sleep && threads->percent > 0 ? threads->percent : 100);
    px_facts_set(facts, "thread_alone", threads->serial ? threads->alone : NAN);
    px_facts_set(facts, "thread_slower", threads->slower);
    px_facts_count(facts, "busiest_thread", threads->busiest);
    px_facts_set(facts, "thread_may_poll", threads->may_be_mpi);
}

static void set_balance_facts(const px_diagnosis *diagnosis, px_facts *facts) {
    px_facts_set(facts, "rank_balance", diagnosis->ranks.percent);
    px_facts_set(facts, "rank_loss", 100 - diagnosis->ranks.percent);
    px_facts_set(facts, "slowest_excess", diagnosis->ranks.slowest_excess);
    px_facts_set(facts, "ranks_absent",
                 100 - 100 * (double)diagnosis->ranks.entered / (double)diagnosis->ranks.listed);
    px_facts_set(facts, "rank_slower", diagnosis->ranks.slower);
    px_facts_set(facts, "slowest_unsteady", diagnosis->ranks.unsteady);
    px_facts_set(facts, "ranks_by_work", diagnosis->ranks.measure == PX_BY_WORK);
    px_facts_set(facts, "polled_instructions", diagnosis->ranks.polling.percent);
    px_facts_count(facts, "awaited_rank", diagnosis->ranks.polling.awaited);
    px_facts_set(facts, "work_slower", diagnosis->sampled_slower);
    px_facts_set(facts, "work_balance", diagnosis->work_balance);
    px_facts_set(facts, "work_loss", 100 - diagnosis->work_balance);
}

/* The ranks wait for one whose own threads are uneven, so those threads are the cause of all that waiting. */
static void blame_threads(const px_diagnosis *diagnosis, px_facts *facts) {
    set_thread_facts(&diagnosis->awaited_threads, facts);
    px_facts_set(facts, "rank_balance", NAN);
    px_facts_set(facts, "imbalance_loss", 0);
    if (diagnosis->threads.measure == PX_WORK_BUSY_TIME && !isnan(px_fact(facts, "group_barrier")))
        px_facts_set(facts, "group_barrier", px_fact(facts, "thread_loss"));
}

static double sampled_percent(const proffx_table *top, px_number_column kind) {
    double part = 0, whole = 0;
    for (size_t row = 0; row < proffx_table_row_count(top); row++) {
        part += px_get_number(top, kind, row);
        whole += px_get_number(top, PX_TOP.cost, row);
    }
    return whole > 0 ? 100 * part / whole : NAN;
}

/* Of the costliest procedures only, so it is a lower bound. */
static double runtime_percent(const proffx_table *top) {
    double percent = top ? 0 : NAN;
    for (size_t row = 0; row < proffx_table_row_count(top); row++)
        if (px_is_parallel_runtime(px_get_text(top, PX_TOP.name, row)))
            percent += px_get_number(top, PX_TOP.percent, row);
    return percent;
}

static void set_sample_facts(const proffx_table *top, px_facts *facts) {
    px_facts_set(facts, "runtime_percent", runtime_percent(top));
    px_facts_set(facts, "top_percent", px_get_number(top, PX_TOP.percent, 0));
    px_facts_set(facts, "mpi_percent", sampled_percent(top, PX_TOP.mpi));
    px_facts_set(facts, "barrier_percent", sampled_percent(top, PX_TOP.barrier));
}

/* What MPI explains is not blamed on the threads a second time, and rules for useful time replace those for
 * elapsed time. */
static void set_mpi_facts(const px_summary *summary, const px_diagnosis *diagnosis, px_facts *facts) {
    double mpi = diagnosis->split.mpi, barrier = px_fact(facts, "group_barrier"),
           waiting = px_waiting_percent(summary, diagnosis->region);
    px_facts_set(facts, "waiting_ratio", waiting);
    px_facts_set(facts, "polling",
                 summary->reported
                     ? 0
                     : fmax(waiting, diagnosis->ranks.polling.percent) / fmax(summary->mean_threads, 1));
    px_facts_set(facts, "uncounted_outside_mpi",
                 mpi > 0 ? diagnosis->split.uncounted : px_fact(facts, "uncounted_ratio"));
    if (!isnan(barrier))
        px_facts_set(facts, "group_barrier", px_barrier_outside_mpi(summary, diagnosis->region, barrier));
    px_facts_set(facts, "thread_loss", px_fact(facts, "thread_loss") * fmax(1 - waiting / 100, 0));
    if (isnan(mpi))
        return;
    px_facts_set(facts, "sampled_mpi_ratio", summary->mpi.uses ? NAN : mpi);
    if (diagnosis->ranks.measure == PX_BY_USEFUL_TIME || !isnan(diagnosis->work_balance))
        px_facts_set(facts, "rank_balance", NAN);
    px_state_mpi_facts(summary, diagnosis->region, facts);
}

void px_state_facts(const px_summary *summary, const px_diagnosis *diagnosis, px_facts *facts) {
    *facts = (px_facts){.table = px_steady_figures(summary, diagnosis->region),
                        .metrics = &summary->asked,
                        .row = diagnosis->region};
    px_facts_set(facts, "least_uncounted",
                 px_lacks_clock(summary, diagnosis->region) ? 100 * (1 - diagnosis->accounting.counted)
                                                            : NAN);
    px_facts_set(facts, "reported", summary->reported);
    px_facts_set(facts, "raw_samples", summary->samples.sampler != PX_BY_FIPP);
    px_facts_count(facts, "runs", (double)summary->run_count);
    px_facts_set(facts, "shared_cmgs", (double)summary->placement.most_shared_cmgs);
    set_accounting_facts(summary, &diagnosis->accounting, facts);
    set_balance_facts(diagnosis, facts);
    set_thread_facts(&diagnosis->threads, facts);
    set_mpi_facts(summary, diagnosis, facts);
    if (diagnosis->ranks.lopsided != PX_NONE)
        blame_threads(diagnosis, facts);
    set_sample_facts(px_has_few_samples(summary) ? NULL : summary->samples.hot_spots, facts);
}
