/* What a summary keeps of sampled costs. */
#include "summary/samples.h"

#include "hotspots/sample_caveats.h"
#include "profile/profile.h"
#include "query/ask/query.h"

#include <math.h>

enum { HOT_SPOTS = 10 };
#define FLAME_THRESHOLD 0.1

static proffx_status if_sampled(proffx_status status) {
    return status == PROFFX_ERROR_LACKING ? PROFFX_OK : status;
}

/* Only totals are used, since a row may not tell its barrier or MPI samples. With -bmax there are none. Nor
 * do perf's samples measure work: threads and ranks mostly spin while they wait. */
static const px_costs *totals_of(const px_printed *printed) {
    static const px_costs none;
    const px_costs *costs = &printed->samples.costs[PROFFX_BY_PROCEDURE];
    return costs->of_costliest_thread || printed->samples.sampler != PX_BY_FIPP ? &none : costs;
}

static double sampled_work(const px_cost *total) {
    return fmax((double)total->cost - (double)px_count_or_zero(total->barrier) -
                    (double)px_count_or_zero(total->mpi),
                0);
}

/* A thread without samples has no costs. */
static void time_threads(px_threads *threads, px_span span, const px_costs *costs) {
    for (px_thread *each = threads->items + span.first; each < threads->items + span.end; each++) {
        const px_cost_block *block = px_costs_find(costs, (px_scope){each->process, each->id});
        each->work = each->time = block ? sampled_work(&block->total) * threads->sample_seconds : 0;
    }
}

static const px_cost *busiest_thread(const px_costs *costs) {
    const px_cost *most = NULL;
    for (size_t i = 0; i < costs->block_count; i++)
        if (costs->blocks[i].scope.thread != PX_NONE && (!most || costs->blocks[i].total.cost > most->cost))
            most = &costs->blocks[i].total;
    return most;
}

static void tell_threads_apart(px_summary *summary, const px_printed *printed) {
    const px_cost *most = busiest_thread(totals_of(printed));
    summary->threads.measured = PX_WORK_UNKNOWN;
    if (px_has_few_samples(summary) || !most || (double)most->cost < summary->limits.least_thread_samples)
        return;
    summary->threads.measured = PX_WORK_SAMPLES;
    summary->threads.sample_seconds =
        isnan(most->seconds) ? px_cost_seconds(&printed->samples, 1) : most->seconds / (double)most->cost;
    for (size_t region = 0; region < summary->job->row_count; region++)
        time_threads(&summary->threads, summary->threads.of_region[region], totals_of(printed));
}

static void add_rank(proffx_table *ranks, const px_cost_block *block) {
    px_add_row(ranks);
    px_set_real(ranks, PX_RANK_SAMPLES.process, block->scope.process);
    px_set_real(ranks, PX_RANK_SAMPLES.work, sampled_work(&block->total));
    px_set_real(ranks, PX_RANK_SAMPLES.barrier, (double)px_count_or_zero(block->total.barrier));
    px_set_real(ranks, PX_RANK_SAMPLES.mpi, (double)px_count_or_zero(block->total.mpi));
}

static proffx_status split_by_rank(px_summary *summary, const px_costs *costs, proffx_error *error) {
    proffx_table *ranks = px_table_of(&PX_RANK_SAMPLES.schema, 0);
    for (size_t i = 0; i < costs->block_count; i++)
        if (px_scope_level(costs->blocks[i].scope) == PROFFX_LEVEL_PROCESS)
            add_rank(ranks, &costs->blocks[i]);
    if (px_table_is_sound(ranks) && ranks->row_count == 0) {
        proffx_table_free(ranks);
        return PROFFX_OK;
    }
    return px_table_finish(ranks, PROFFX_OK, &summary->samples.by_rank, error);
}

static proffx_status find_hot_spots(px_summary *summary, const proffx_profile *profile, proffx_error *error) {
    px_sample_summary *samples = &summary->samples;
    PX_TRY(
        if_sampled(proffx_top(profile, NULL, PROFFX_BY_PROCEDURE, HOT_SPOTS, 0, &samples->hot_spots, error)));
    PX_TRY(if_sampled(proffx_calls(profile, NULL, FLAME_THRESHOLD, 0, &samples->call_tree, error)));
    return samples->hot_spots ? split_by_rank(summary, totals_of(px_profile_printed(profile)), error)
                              : PROFFX_OK;
}

static void describe_samples(px_summary *summary, const px_samples *samples) {
    px_sample_summary *out = &summary->samples;
    const px_cost_block *whole = px_costs_find(&samples->costs[PROFFX_BY_PROCEDURE], PX_APPLICATION);
    out->count = whole ? round(px_cost_samples(samples, whole->total.cost)) : NAN;
    out->sampler = samples->sampler;
    out->event = px_summary_keep(summary, px_sampled_event(samples));
    out->cost_samples = px_cost_samples(samples, 1);
    out->cost_events = samples->sampler == PX_BY_PERF ? out->cost_samples * samples->period : NAN;
    out->timed = samples->sampler == PX_BY_FIPP || !isnan(samples->sample_ms);
}

proffx_status px_gather_samples(px_summary *summary, const proffx_profile *profile,
                                const px_summary_request *request, proffx_error *error) {
    const px_printed *printed = px_profile_printed(profile);
    summary->samples.count = NAN;
    if (printed)
        describe_samples(summary, &printed->samples);
    if (printed && (request->hot_spots || request->procedures))
        px_warn_of_namesakes(summary->job, &printed->samples);
    if (request->procedures && px_has_few_samples(summary))
        px_warn_of_few_samples(summary->job, summary->samples.sampler, summary->samples.count);
    if (summary->job->failed)
        return px_no_memory(error);
    if (request->threads && printed)
        tell_threads_apart(summary, printed);
    if (request->hot_spots)
        PX_TRY(find_hot_spots(summary, profile, error));
    if (!request->procedures)
        return PROFFX_OK;
    /* Only fipp's table leaves out procedures. */
    bool all = request->by == PROFFX_BY_PROCEDURE && summary->samples.sampler == PX_BY_FIPP;
    return if_sampled(proffx_top(profile, NULL, request->by, 0,
                                 (all ? PROFFX_ALL : 0) | (request->fold ? PROFFX_FOLD_OUTLINED : 0),
                                 &summary->samples.procedures, error));
}
