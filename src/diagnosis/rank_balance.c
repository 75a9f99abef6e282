#include "diagnosis/rank_balance.h"

#include "base/memory.h"
#include "base/number.h"
#include "diagnosis/outliers.h"
#include "stats/statistics.h"
#include "summary/mpi_summary.h"
#include "summary/rank_waits.h"

#include <math.h>

typedef struct weighing {
    const px_summary *summary;
    proffx_table *outliers;
    size_t region;
    px_span ranks;
    const double *times; /* of each rank: its time outside MPI or waits if `useful`, else its median time */
    bool useful, lopsided;
    const double *instructions, *flop; /* of each rank, from the first of `ranks` on; see count_work */
    bool some_longer, some_shorter;    /* than the median rank, by enough to be outliers */
    double tolerance;
    double typical, slowest; /* the median and the largest time of a rank */
    double typical_in_run[PX_MAX_RUNS];
    double typical_instructions, typical_flop;
    const double *sampled; /* of each rank, its time less its samples in MPI; may be NULL */
    double typical_sampled;
} weighing;

static double median_of(const double *values, px_span span, double *scratch) {
    size_t count = 0;
    for (size_t row = span.first; values && row < span.end; row++)
        if (!isnan(values[row]))
            scratch[count++] = values[row];
    return px_median(scratch, count);
}

static double median_count(const weighing *state, const double *counts, double *scratch) {
    return median_of(counts, (px_span){0, state->ranks.end - state->ranks.first}, scratch);
}

/* Ranks that wait in MPI spin through instructions, so then only their other threads' count, or else their
 * flop, if those are more than a timer's. */
static void count_work(const weighing *state, double *instructions, double *flop) {
    const px_summary *summary = state->summary;
    const float *workers = summary->waits.worker_instructions;
    size_t column = proffx_table_find_column(summary->ranks, "instructions"),
           of_flop = px_flop_column(summary);
    for (size_t row = state->ranks.first; row < state->ranks.end; row++, instructions++, flop++) {
        *flop = px_rank_flop(summary, of_flop, row);
        if (!state->useful && !summary->reported)
            *instructions = proffx_table_number(summary->ranks, column, row);
        else if (workers && !isnan(workers[row]))
            *instructions = workers[row];
        else
            *instructions = *flop > summary->limits.least_flop_rate * state->times[row] ? *flop : NAN;
    }
}

/* Whether the counts fail to explain the rank's time, be it longer or shorter than the median rank's. */
static bool does_same_work(const weighing *state, size_t row) {
    const px_summary *summary = state->summary;
    double time = state->times[row] / state->typical,
           instructions = state->instructions[row - state->ranks.first] / state->typical_instructions,
           flop = state->flop[row - state->ranks.first] / state->typical_flop;
    return time > 1 ? px_is_same_work(&summary->limits, time, instructions, flop)
                    : px_is_same_work(&summary->limits, 1 / time, 1 / instructions, 1 / flop);
}

static const char *conclude(const weighing *state, size_t row, px_buffer *text) {
    bool same = does_same_work(state, row), longer = state->summary->rank_median[row] > state->typical;
    px_buffer_put(text, !same    ? "an imbalance"
                        : longer ? "its instructions do not explain that, so it is slower"
                                 : "its instructions do not explain that, so it is faster or waits less");
    return !same ? "imbalance" : longer ? "slower" : "faster";
}

static const char *rest_of(const weighing *state) {
    return state->some_longer && state->some_shorter ? "ranks, above or below the median" : "ranks";
}

static void put_awaited_rank(const weighing *state, const px_podium *best, size_t place) {
    size_t row = best->rows[place];
    double ratio = state->times[row] / state->typical;
    bool same = does_same_work(state, row), longer = ratio > 1;
    uint32_t process = (uint32_t)px_cell(state->summary->ranks, "process", row);
    px_buffer text = {0};
    px_buffer_printf(&text, "rank %u works %s %% %s%s than the median rank: %s", process,
                     px_fixed(100 * fabs(ratio - 1), 1).text, longer ? "longer" : "less",
                     state->summary->mpi.uses ? " outside MPI" : "",
                     !same    ? "an imbalance"
                     : longer ? "its counts do not explain that, so it is slower or has other work"
                              : "its counts do not explain that, so it is faster or has less other work");
    px_podium_count_rest(&text, best, place, rest_of(state));
    px_add_outlier(state->outliers, state->summary,
                   (px_outlier){state->region, process, PX_NONE, ratio,
                                !same    ? "imbalance"
                                : longer ? "slower"
                                         : "faster"},
                   &text);
}

static void put_uneven_rank(const weighing *state, const px_podium *best, size_t place) {
    const px_summary *summary = state->summary;
    size_t row = best->rows[place], runs = 0, agreeing = 0;
    double ratio = summary->rank_median[row] / state->typical;
    for (size_t run = 0; run < summary->run_count && summary->runs[run].rank_times; run++) {
        double in_run = summary->runs[run].rank_times[row] / state->typical_in_run[run];
        runs += !isnan(in_run);
        agreeing += (ratio > 1 ? in_run - 1 : 1 - in_run) > state->tolerance / 2;
    }
    bool persists = runs < 2 || 2 * agreeing > runs;
    uint32_t process = (uint32_t)px_cell(summary->ranks, "process", row);
    px_buffer text = {0};
    px_buffer_printf(&text, "rank %u takes %s %% %s than the median rank", process,
                     px_fixed(100 * fabs(ratio - 1), 1).text, ratio > 1 ? "longer" : "less");
    if (runs > 1)
        px_buffer_printf(&text, ", in %zu of %zu runs", agreeing, runs);
    px_buffer_put(&text, persists ? ": " : ": it does not persist");
    const char *cause = persists ? conclude(state, row, &text) : "unconfirmed";
    px_buffer_put(&text, runs > 1 ? "" : ", unless this one run was disturbed");
    px_podium_count_rest(&text, best, place, rest_of(state));
    px_add_outlier(state->outliers, state->summary,
                   (px_outlier){state->region, process, PX_NONE, ratio, cause}, &text);
}

/* The rank's longest disturbed run over its median, or 0; `numbers` receives the runs in which it lags. */
static double lag_of(const px_summary *summary, size_t row, uint32_t *numbers, size_t *count) {
    double worst = 0;
    *count = 0;
    for (size_t run = 0; run < summary->run_count; run++) {
        if (!px_is_disturbed(summary, row, run) ||
            summary->runs[run].rank_times[row] < summary->rank_median[row])
            continue;
        worst = fmax(worst, summary->runs[run].rank_times[row] / summary->rank_median[row]);
        numbers[(*count)++] = summary->runs[run].number;
    }
    return worst;
}

static void put_disturbed_rank(const weighing *state, const px_podium *best, size_t place) {
    uint32_t runs[PX_MAX_RUNS],
        process = (uint32_t)px_cell(state->summary->ranks, "process", best->rows[place]);
    size_t count;
    double ratio = lag_of(state->summary, best->rows[place], runs, &count);
    px_buffer text = {0};
    px_buffer_printf(&text, "rank %u lags by %s%s %% in run%s ", process, count > 1 ? "up to " : "",
                     px_fixed(100 * (ratio - 1), 1).text, count > 1 ? "s" : "");
    px_buffer_ids(&text, runs, count, 8);
    px_buffer_put(&text, " only: a disturbance");
    px_podium_count_rest(&text, best, place, "ranks");
    px_add_outlier(state->outliers, state->summary,
                   (px_outlier){state->region, process, PX_NONE, ratio, "disturbance"}, &text);
}

/* Of the whole time, since a region that is nearly all MPI has little useful time to differ in. Samples in
 * MPI are too few to weigh ranks by, but they do excuse one. */
static double offset_of(const weighing *state, size_t row, double elapsed) {
    double off = state->times[row] - state->typical,
           outside = state->sampled ? state->sampled[row] - state->typical_sampled : NAN;
    return (off * outside <= 0 ? 0 : fabs(outside) < fabs(off) ? outside : off) / elapsed;
}

/* What an uneven rank is held against. */
static void find_typical(weighing *state, double *scratch) {
    state->typical_instructions = median_count(state, state->instructions, scratch);
    state->typical_flop = median_count(state, state->flop, scratch);
    for (size_t run = 0; run < state->summary->run_count; run++)
        state->typical_in_run[run] = median_of(state->summary->runs[run].rank_times, state->ranks, scratch);
}

static double weigh_ranks(weighing *state, double idle, double *scratch) {
    const px_summary *summary = state->summary;
    px_podium uneven = {0}, disturbed = {0};
    uint32_t runs[PX_MAX_RUNS];
    double sum = 0, most = 0, count = 0;
    double elapsed = median_of(summary->rank_median, state->ranks, scratch);
    state->typical = state->useful ? median_of(state->times, state->ranks, scratch) : elapsed;
    state->typical_sampled = median_of(state->sampled, state->ranks, scratch);
    for (size_t row = state->ranks.first, lagging; row < state->ranks.end; row++) {
        double time = state->times[row], off = offset_of(state, row, elapsed),
               lag = lag_of(summary, row, runs, &lagging);
        if (isnan(time))
            continue;
        sum += time;
        count++;
        most = PX_MAX(time, most);
        /* Slow ranks cost time, so they come before fast ones. */
        if (isfinite(off) && state->typical > 0 && !state->lopsided &&
            (off > state->tolerance || off < -2 * state->tolerance)) {
            px_podium_enter(&uneven, row, off > 0 ? 1 + off : -off);
            *(off > 0 ? &state->some_longer : &state->some_shorter) = true;
        }
        if (lagging)
            px_podium_enter(&disturbed, row, lag);
    }
    if (uneven.count)
        find_typical(state, scratch);
    for (size_t place = 0; place < uneven.count; place++)
        (state->useful ? put_awaited_rank : put_uneven_rank)(state, &uneven, place);
    for (size_t place = 0; place < disturbed.count; place++)
        put_disturbed_rank(state, &disturbed, place);
    state->slowest = most;
    return count + idle > 1 && most > 0 ? 100 * sum / (count + idle) / most : NAN;
}

static size_t slowest_row(const weighing *state) {
    size_t slowest = state->ranks.first;
    for (size_t row = slowest; row < state->ranks.end; row++)
        slowest = state->times[row] > state->times[slowest] ? row : slowest;
    return slowest;
}

/* Then its median time is itself disturbed. */
static bool is_slowest_unsteady(const weighing *state) {
    size_t disturbed = 0, slowest = slowest_row(state);
    for (size_t run = 0; slowest < state->ranks.end && run < state->summary->run_count; run++)
        disturbed += px_is_disturbed(state->summary, slowest, run);
    return disturbed && 2 * disturbed >= state->summary->run_count;
}

/* Against the mean rank, since the median one may be among the slow. */
static bool slowest_does_same_work(const weighing *state) {
    const double *times = state->times + state->ranks.first;
    size_t count = state->ranks.end - state->ranks.first, slowest = slowest_row(state) - state->ranks.first;
    double time = 0, instructions = 0, flop = 0;
    for (size_t i = 0; i < count; i++) {
        time += times[i] / (double)count;
        instructions += state->instructions[i] / (double)count;
        flop += state->flop[i] / (double)count;
    }
    return count && px_is_same_work(&state->summary->limits, state->slowest / time,
                                    state->instructions[slowest] / instructions, state->flop[slowest] / flop);
}

static const double *working_times(const px_summary *summary, size_t region) {
    return summary->waits.percent && summary->waits.percent[region] > 0 ? summary->waits.working_times
                                                                        : px_useful_times(summary, region);
}

/* A text report prints a few ranks, which are no sample of the job; it may print the mean of all. */
static void use_printed_mean(const px_summary *summary, size_t region, px_rank_balance *out) {
    if (!summary->reported || px_cell(summary->job, "processes", region) <= (double)out->entered)
        return;
    out->measure = PX_BY_ELAPSED_TIME;
    out->percent = out->entered < out->listed ? NAN
                                              : 100 * px_cell(summary->job, "elapsed_mean", region) /
                                                    px_cell(summary->job, "elapsed_median", region);
    out->slowest_excess = NAN;
    out->slower = false;
}

proffx_status px_weigh_ranks(const px_summary *summary, size_t region, px_rank_balance *out,
                             proffx_table *outliers, proffx_error *error) {
    const double *useful = working_times(summary, region);
    weighing state = {.summary = summary,
                      .times = useful ? useful : summary->rank_median,
                      .useful = useful != NULL,
                      .sampled =
                          isnan(summary->samples.count) ? NULL : px_reals(summary->ranks, "useful_time"),
                      .outliers = outliers,
                      .region = region,
                      .ranks = px_ranks_of(summary, region),
                      .tolerance = summary->limits.outlier_percent / 100};
    size_t entered = state.ranks.end - state.ranks.first;
    bool own = entered && px_region_at(summary->job, region).spawn == 0;
    *out =
        (px_rank_balance){.entered = entered, .listed = PX_MAX(entered, own ? summary->listed_processes : 0)};
    double *scratch = px_array(entered, 3 * sizeof *scratch);
    if (!scratch)
        return px_no_memory(error);
    state.instructions = scratch + entered;
    state.flop = scratch + 2 * entered;
    out->lopsided = px_find_lopsided(summary, region, state.times);
    state.lopsided = out->lopsided != PX_NONE;
    count_work(&state, scratch + entered, scratch + 2 * entered);
    out->percent = weigh_ranks(&state, (double)(out->listed - entered), scratch);
    out->slowest_excess = 100 * (state.slowest / state.typical - 1);
    out->measure = !useful ? PX_BY_ELAPSED_TIME : summary->mpi.uses ? PX_BY_USEFUL_TIME : PX_BY_WORK;
    out->polling = useful || out->percent < summary->limits.even_percent
                       ? (px_polling){.percent = NAN}
                       : px_look_for_polling(summary, region, scratch);
    out->percent = out->polling.suspected ? NAN : out->percent;
    out->slower = slowest_does_same_work(&state);
    out->unsteady = is_slowest_unsteady(&state);
    free(scratch);
    use_printed_mean(summary, region, out);
    return PROFFX_OK;
}

double px_sampled_balance(const px_summary *summary, bool *slower) {
    const proffx_table *ranks = summary->samples.by_rank;
    size_t count = proffx_table_row_count(ranks), busiest = 0, of_flop = px_flop_column(summary);
    double total = 0, most = 0, flop = 0;
    *slower = false;
    if (count < 2 || (double)count != px_cell(summary->job, "processes", 0))
        return NAN;
    for (size_t row = 0; row < count; row++) {
        double work = px_get_number(ranks, PX_RANK_SAMPLES.work, row);
        total += work;
        busiest = work > most ? row : busiest;
        most = fmax(most, work);
        flop +=
            count == summary->ranks->row_count ? px_rank_flop(summary, of_flop, row) / (double)count : NAN;
    }
    if (flop > summary->limits.least_flop_rate * px_cell(summary->job, "elapsed_median", 0))
        *slower = px_is_same_work(&summary->limits, most * (double)count / total,
                                  px_rank_flop(summary, of_flop, busiest) / flop, NAN);
    return most >= summary->limits.least_samples ? 100 * total / (double)count / most : NAN;
}

const char *px_rank_measure_name(px_rank_measure measure) {
    static const char *const names[] = {
        [PX_BY_ELAPSED_TIME] = "elapsed_time", [PX_BY_USEFUL_TIME] = "useful_time", [PX_BY_WORK] = "work"};
    return names[measure];
}
