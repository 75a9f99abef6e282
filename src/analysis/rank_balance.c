#include "analysis/rank_balance.h"

#include "analysis/outliers.h"
#include "analysis/statistics.h"
#include "base/memory.h"
#include "base/number.h"

#include <math.h>

typedef struct weighing {
    const px_summary *summary;
    proffx_table *outliers;
    size_t region;
    px_span ranks;
    double tolerance, typical, slowest; /* the last two are the median and the largest time of a rank */
    double typical_in_run[PX_MAX_RUNS];
} weighing;

static double median_of(const double *values, px_span span, double *scratch) {
    size_t count = 0;
    for (size_t row = span.first; values && row < span.end; row++)
        if (!isnan(values[row]))
            scratch[count++] = values[row];
    return px_median(scratch, count);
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
    bool persists = 2 * agreeing > runs;
    uint32_t process = (uint32_t)px_cell(summary->ranks, "process", row);
    px_buffer text = {0};
    px_buffer_printf(&text, "rank %u takes %s %% %s than the median rank", process,
                     px_fixed(100 * fabs(ratio - 1), 1).text, ratio > 1 ? "longer" : "less");
    if (runs > 1)
        px_buffer_printf(&text, ", in %zu of %zu runs: %s", agreeing, runs,
                         persists ? "an imbalance" : "it does not persist");
    else
        px_buffer_put(&text, ": an imbalance, unless this one run was disturbed");
    px_podium_count_rest(&text, best, place, "ranks");
    px_add_outlier(state->outliers, state->summary,
                   (px_outlier){state->region, process, PX_NONE, ratio,
                                runs < 2 || persists ? "imbalance" : "unconfirmed"},
                   &text);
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

static double weigh_ranks(weighing *state, double *scratch) {
    const px_summary *summary = state->summary;
    px_podium uneven = {0}, disturbed = {0};
    uint32_t runs[PX_MAX_RUNS];
    double sum = 0, most = 0, count = 0;
    state->typical = median_of(summary->rank_median, state->ranks, scratch);
    for (size_t row = state->ranks.first, lagging; row < state->ranks.end; row++) {
        double time = summary->rank_median[row], off = time / state->typical - 1,
               lag = lag_of(summary, row, runs, &lagging);
        if (isnan(time))
            continue;
        sum += time;
        count++;
        most = fmax(most, time);
        /* Slow ranks cost time, so they come before fast ones. */
        if (isfinite(off) && (off > state->tolerance || off < -2 * state->tolerance))
            px_podium_enter(&uneven, row, off > 0 ? 1 + off : -off);
        if (lagging)
            px_podium_enter(&disturbed, row, lag);
    }
    for (size_t run = 0; uneven.count && run < summary->run_count; run++)
        state->typical_in_run[run] = median_of(summary->runs[run].rank_times, state->ranks, scratch);
    for (size_t place = 0; place < uneven.count; place++)
        put_uneven_rank(state, &uneven, place);
    for (size_t place = 0; place < disturbed.count; place++)
        put_disturbed_rank(state, &disturbed, place);
    state->slowest = most;
    return count > 1 && most > 0 ? 100 * sum / count / most : NAN;
}

proffx_status px_weigh_ranks(const px_summary *summary, size_t region, px_rank_balance *out,
                             proffx_table *outliers, proffx_error *error) {
    weighing state = {.summary = summary,
                      .outliers = outliers,
                      .region = region,
                      .ranks = px_ranks_of(summary, region),
                      .tolerance = summary->limits.outlier_percent / 100};
    size_t listed = state.ranks.end - state.ranks.first;
    double *scratch = px_array(listed, sizeof *scratch);
    if (!scratch)
        return px_no_memory(error);
    out->percent = weigh_ranks(&state, scratch);
    out->slowest_excess = 100 * (state.slowest / state.typical - 1);
    free(scratch);
    /* A text report prints a few ranks, which are no sample of the job; it may print the mean of all. */
    if (px_cell(summary->job, "processes", region) > (double)listed)
        *out = (px_rank_balance){100 * px_cell(summary->job, "elapsed_mean", region) /
                                     px_cell(summary->job, "elapsed_median", region),
                                 NAN};
    return PROFFX_OK;
}

double px_sampled_balance(const px_summary *summary) {
    const proffx_table *ranks = summary->samples.by_rank;
    double total = 0, most = 0, count = (double)proffx_table_row_count(ranks);
    for (size_t row = 0; row < proffx_table_row_count(ranks); row++) {
        total += px_get_number(ranks, PX_RANK_SAMPLES.work, row);
        most = fmax(most, px_get_number(ranks, PX_RANK_SAMPLES.work, row));
    }
    return count > 1 && count == summary->process_count && most > 0 ? 100 * total / count / most : NAN;
}
