/* What a summary keeps of sampled costs. */
#include "analysis/samples.h"

#include "analysis/sample_caveats.h"
#include "profile/profile.h"
#include "query/query.h"

#include <math.h>

enum { HOT_SPOTS = 10 };
#define FLAME_THRESHOLD 0.1

static proffx_status if_sampled(proffx_status status) {
    return status == PROFFX_ERROR_LACKING ? PROFFX_OK : status;
}

/* The costliest procedure of each process or thread and a row for the rest, so that they add up to all. */
static proffx_status ask_totals(const proffx_profile *profile, proffx_level level, proffx_table **costs,
                                proffx_error *error) {
    return if_sampled(
        proffx_top(profile, &(proffx_query){.level = level}, PROFFX_BY_PROCEDURE, 1, 0, costs, error));
}

static double samples_in(const proffx_table *costs, px_number_column column, size_t row) {
    return fmax(px_get_number(costs, column, row), 0);
}

static double sampled_work(const proffx_table *costs, size_t row) {
    return fmax(px_get_number(costs, PX_TOP.cost, row) - samples_in(costs, PX_TOP.barrier, row) -
                    samples_in(costs, PX_TOP.mpi, row),
                0);
}

static uint64_t thread_at(const proffx_table *costs, size_t row) {
    return px_pair((uint32_t)px_get_number(costs, PX_TOP.process, row),
                   (uint32_t)px_get_number(costs, PX_TOP.thread, row));
}

/* A thread without samples has no costs. */
static void time_threads(px_threads *threads, px_span span, const proffx_table *costs) {
    double interval = threads->sample_seconds;
    size_t next = 0;
    for (px_thread *each = threads->items + span.first; each < threads->items + span.end; each++) {
        uint64_t key = px_pair(each->process, each->id);
        for (each->time = 0; next < costs->row_count && thread_at(costs, next) <= key; next++)
            each->time += thread_at(costs, next) == key ? sampled_work(costs, next) * interval : 0;
        each->work = each->time;
    }
}

static double most_samples_of_a_thread(const px_costs *costs) {
    uint64_t most = 0;
    for (const px_cost_block *block = costs->blocks; block < costs->blocks + costs->block_count; block++)
        most = block->scope.thread != PX_NONE && block->total.cost > most ? block->total.cost : most;
    return (double)most;
}

static proffx_status tell_threads_apart(px_summary *summary, const proffx_profile *profile,
                                        proffx_error *error) {
    proffx_table *costs;
    const px_costs *all = &px_profile_printed(profile)->costs[PROFFX_BY_PROCEDURE];
    summary->threads.measured = PX_WORK_UNKNOWN;
    if (px_has_few_samples(summary) || most_samples_of_a_thread(all) < summary->limits.least_thread_samples)
        return PROFFX_OK;
    PX_TRY(ask_totals(profile, PROFFX_LEVEL_THREAD, &costs, error));
    summary->threads.measured = costs ? PX_WORK_SAMPLES : PX_WORK_UNKNOWN;
    summary->threads.sample_seconds =
        px_get_number(costs, PX_TOP.seconds, 0) / px_get_number(costs, PX_TOP.cost, 0);
    for (size_t region = 0; costs && region < summary->job->row_count; region++)
        time_threads(&summary->threads, summary->threads.of_region[region], costs);
    proffx_table_free(costs);
    return PROFFX_OK;
}

/* Returns the first row of the next rank. */
static size_t add_rank(proffx_table *ranks, const proffx_table *costs, size_t row) {
    double process = px_get_number(costs, PX_TOP.process, row), work = 0, barrier = 0, mpi = 0;
    do {
        work += sampled_work(costs, row);
        barrier += samples_in(costs, PX_TOP.barrier, row);
        mpi += samples_in(costs, PX_TOP.mpi, row);
    } while (px_get_number(costs, PX_TOP.process, ++row) == process);
    px_add_row(ranks);
    px_set_real(ranks, PX_RANK_SAMPLES.process, process);
    px_set_real(ranks, PX_RANK_SAMPLES.work, work);
    px_set_real(ranks, PX_RANK_SAMPLES.barrier, barrier);
    px_set_real(ranks, PX_RANK_SAMPLES.mpi, mpi);
    return row;
}

static proffx_status split_by_rank(px_summary *summary, const proffx_profile *profile, proffx_error *error) {
    proffx_table *costs;
    PX_TRY(ask_totals(profile, PROFFX_LEVEL_PROCESS, &costs, error));
    if (!costs)
        return PROFFX_OK;
    proffx_table *ranks = px_table_of(&PX_RANK_SAMPLES.schema, 0);
    for (size_t row = 0; row < costs->row_count;)
        row = add_rank(ranks, costs, row);
    proffx_table_free(costs);
    return px_table_finish(ranks, PROFFX_OK, &summary->samples.by_rank, error);
}

static proffx_status find_hot_spots(px_summary *summary, const proffx_profile *profile, proffx_error *error) {
    px_samples *samples = &summary->samples;
    PX_TRY(
        if_sampled(proffx_top(profile, NULL, PROFFX_BY_PROCEDURE, HOT_SPOTS, 0, &samples->hot_spots, error)));
    PX_TRY(if_sampled(proffx_calls(profile, NULL, FLAME_THRESHOLD, 0, &samples->call_tree, error)));
    return samples->hot_spots ? split_by_rank(summary, profile, error) : PROFFX_OK;
}

static double count_samples(const px_printed *printed) {
    const px_cost_block *whole =
        printed ? px_costs_find(&printed->costs[PROFFX_BY_PROCEDURE], PX_APPLICATION) : NULL;
    return whole ? (double)whole->total.cost : NAN;
}

proffx_status px_gather_samples(px_summary *summary, const proffx_profile *profile,
                                const px_summary_request *request, proffx_error *error) {
    const px_printed *printed = px_profile_printed(profile);
    summary->samples.count = count_samples(printed);
    if (printed && (request->hot_spots || request->procedures))
        px_warn_of_namesakes(summary->job, printed);
    if (request->procedures && px_has_few_samples(summary))
        px_warn_of_few_samples(summary->job, (uint64_t)summary->samples.count);
    if (summary->job->failed)
        return px_no_memory(error);
    if (request->threads && summary->reported)
        PX_TRY(tell_threads_apart(summary, profile, error));
    if (request->hot_spots)
        PX_TRY(find_hot_spots(summary, profile, error));
    if (!request->procedures)
        return PROFFX_OK;
    return if_sampled(proffx_top(profile, NULL, request->by, 0,
                                 (request->by == PROFFX_BY_PROCEDURE ? PROFFX_ALL : 0) |
                                     (request->fold ? PROFFX_FOLD_OUTLINED : 0),
                                 &summary->samples.procedures, error));
}
