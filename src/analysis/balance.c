#include "analysis/balance.h"

#include "analysis/statistics.h"
#include "base/memory.h"
#include "base/number.h"

#include <math.h>

enum { MOST_OUTLIERS = 4, MOST_THREAD_IDS = 1024 };

/* The rows with the highest scores, highest first. */
typedef struct podium {
    size_t rows[MOST_OUTLIERS], count, entrants;
    double scores[MOST_OUTLIERS];
} podium;

typedef struct weighing {
    const px_evidence *evidence;
    proffx_table *outliers;
    size_t region;
    px_span ranks;
    double tolerance, typical, slowest; /* the last two are the median and the largest time of a rank */
    double typical_in_run[PX_MAX_RUNS];
} weighing;

static void enter(podium *best, size_t row, double score) {
    size_t at = PX_MIN(best->count, MOST_OUTLIERS);
    best->entrants++;
    for (; at > 0 && best->scores[at - 1] < score; at--) {
        if (at < MOST_OUTLIERS) {
            best->scores[at] = best->scores[at - 1];
            best->rows[at] = best->rows[at - 1];
        }
    }
    if (at < MOST_OUTLIERS) {
        best->scores[at] = score;
        best->rows[at] = row;
    }
    best->count = PX_MIN(best->count + 1, MOST_OUTLIERS);
}

static double sampled_work(const proffx_table *costs, size_t row) {
    return fmax(px_cell(costs, "cost", row) - fmax(px_cell(costs, "barrier", row), 0) -
                    fmax(px_cell(costs, "mpi", row), 0),
                0);
}

/* Every thread of a text report has its process's time. Only fipp's samples tell them apart; a thread without
 * any has no block. */
static proffx_status use_samples(const px_evidence *evidence, px_threads *threads, proffx_error *error) {
    proffx_table *costs;
    proffx_status status = proffx_top(evidence->profile, &(proffx_query){.level = PROFFX_LEVEL_THREAD},
                                      PROFFX_BY_PROCEDURE, 1, 0, &costs, error);
    threads->indistinct = status != PROFFX_OK;
    if (status != PROFFX_OK)
        return status == PROFFX_ERROR_LACKING ? PROFFX_OK : status;
    double *seconds =
        threads->table->columns[proffx_table_find_column(threads->table, "elapsed_median")].values;
    double interval = px_cell(costs, "seconds", 0) / px_cell(costs, "cost", 0);
    for (size_t row = 0, next = 0; row < threads->table->row_count; row++) {
        double key = (double)threads->process[row] * PX_MAX_ID + (double)threads->thread[row], there;
        for (seconds[row] = 0;
             (there = px_cell(costs, "process", next) * PX_MAX_ID + px_cell(costs, "thread", next)) <= key;
             next++)
            seconds[row] += there == key ? sampled_work(costs, next) * interval : 0;
    }
    proffx_table_free(costs);
    return PROFFX_OK;
}

proffx_status px_threads_ask(const px_evidence *evidence, px_threads *threads, proffx_error *error) {
    px_string items[] = {{"wait_barrier", 12}, {"instructions", 12}};
    *threads = (px_threads){0};
    PX_TRY(px_evidence_ask(evidence, &(proffx_query){.level = PROFFX_LEVEL_THREAD},
                           &(px_strings){.items = items, .count = PX_COUNT(items)}, &threads->table, error));
    const proffx_table *table = threads->table;
    threads->process = proffx_table_u64(table, proffx_table_find_column(table, "process"));
    threads->thread = proffx_table_u64(table, proffx_table_find_column(table, "thread"));
    threads->time = proffx_table_f64(table, proffx_table_find_column(table, "elapsed_median"));
    threads->barrier = proffx_table_f64(table, proffx_table_find_column(table, "wait_barrier"));
    threads->instructions = proffx_table_find_column(table, "instructions");
    return px_profile_printed(evidence->profile) ? use_samples(evidence, threads, error) : PROFFX_OK;
}

double px_thread_work(const px_threads *threads, size_t row) {
    double barrier = threads->barrier && !isnan(threads->barrier[row]) ? threads->barrier[row] : 0;
    return threads->time[row] * (1 - PX_MIN(barrier, 100) / 100);
}

void px_add_outlier_columns(const px_evidence *evidence, proffx_table *outliers) {
    px_add_region_keys(outliers, evidence->job);
    px_table_add_key(outliers, "process", PROFFX_TYPE_U64);
    px_table_add_key(outliers, "thread", PROFFX_TYPE_U64);
    px_table_add_column(outliers, "excess", PROFFX_TYPE_F64, "%");
    px_table_add_column(outliers, "cause", PROFFX_TYPE_STRING, NULL);
    px_table_add_column(outliers, "detail", PROFFX_TYPE_STRING, NULL);
}

/* The caller puts the detail next. */
static void begin_outlier(const weighing *state, uint32_t process, uint32_t thread, double ratio,
                          const char *cause) {
    px_put_region_keys(state->outliers, state->evidence->job, state->region);
    px_table_put_id(state->outliers, process);
    px_table_put_id(state->outliers, thread);
    px_table_put_f64(state->outliers, 100 * (ratio - 1));
    px_table_put_text(state->outliers, cause);
}

static void count_the_rest(px_buffer *text, const podium *best, size_t place, const char *what) {
    if (place + 1 == best->count && best->entrants > best->count)
        px_buffer_printf(text, " (and %zu more %s)", best->entrants - best->count, what);
}

static double median_of(const double *values, px_span span, double *scratch) {
    size_t count = 0;
    for (size_t row = span.first; values && row < span.end; row++)
        if (!isnan(values[row]))
            scratch[count++] = values[row];
    return px_median(scratch, count);
}

static void put_uneven_rank(const weighing *state, const podium *best, size_t place) {
    const px_evidence *evidence = state->evidence;
    size_t row = best->rows[place], runs = 0, agreeing = 0;
    double ratio = evidence->rank_median[row] / state->typical;
    for (size_t run = 0; run < evidence->profile->run_count && evidence->rank_times[run]; run++) {
        double in_run = evidence->rank_times[run][row] / state->typical_in_run[run];
        runs += !isnan(in_run);
        agreeing += (ratio > 1 ? in_run - 1 : 1 - in_run) > state->tolerance / 2;
    }
    bool persists = 2 * agreeing > runs;
    uint32_t process = (uint32_t)px_cell(evidence->ranks, "process", row);
    px_buffer text = {0};
    px_buffer_printf(&text, "rank %u takes %s %% %s than the median rank", process,
                     px_fixed(100 * fabs(ratio - 1), 1).text, ratio > 1 ? "longer" : "less");
    if (runs > 1)
        px_buffer_printf(&text, ", in %zu of %zu runs: %s", agreeing, runs,
                         persists ? "an imbalance" : "it does not persist");
    else
        px_buffer_put(&text, ": an imbalance, unless this one run was disturbed");
    count_the_rest(&text, best, place, "ranks");
    begin_outlier(state, process, PX_NONE, ratio, runs < 2 || persists ? "imbalance" : "unconfirmed");
    px_table_put_buffer(state->outliers, &text);
}

/* The rank's longest disturbed run over its median, or 0; `numbers` receives the runs in which it lags. */
static double lag_of(const px_evidence *evidence, size_t row, uint32_t *numbers, size_t *count) {
    double worst = 0;
    *count = 0;
    for (size_t run = 0; run < evidence->profile->run_count; run++) {
        if (!px_is_disturbed(evidence, row, run) ||
            evidence->rank_times[run][row] < evidence->rank_median[row])
            continue;
        worst = fmax(worst, evidence->rank_times[run][row] / evidence->rank_median[row]);
        numbers[(*count)++] = evidence->profile->runs[run].number;
    }
    return worst;
}

static void put_disturbed_rank(const weighing *state, const podium *best, size_t place) {
    uint32_t runs[PX_MAX_RUNS],
        process = (uint32_t)px_cell(state->evidence->ranks, "process", best->rows[place]);
    size_t count;
    double ratio = lag_of(state->evidence, best->rows[place], runs, &count);
    px_buffer text = {0};
    px_buffer_printf(&text, "rank %u lags by %s%s %% in run%s ", process, count > 1 ? "up to " : "",
                     px_fixed(100 * (ratio - 1), 1).text, count > 1 ? "s" : "");
    px_buffer_ids(&text, runs, count, 8);
    px_buffer_put(&text, " only: a disturbance");
    count_the_rest(&text, best, place, "ranks");
    begin_outlier(state, process, PX_NONE, ratio, "disturbance");
    px_table_put_buffer(state->outliers, &text);
}

static double weigh_ranks(weighing *state, double *scratch) {
    const px_evidence *evidence = state->evidence;
    podium uneven = {0}, disturbed = {0};
    uint32_t runs[PX_MAX_RUNS];
    double sum = 0, most = 0, count = 0;
    state->typical = median_of(evidence->rank_median, state->ranks, scratch);
    for (size_t row = state->ranks.first, lagging; row < state->ranks.end; row++) {
        double time = evidence->rank_median[row], off = time / state->typical - 1,
               lag = lag_of(evidence, row, runs, &lagging);
        if (isnan(time))
            continue;
        sum += time;
        count++;
        most = fmax(most, time);
        /* Slow ranks cost time, so they come before fast ones. */
        if (isfinite(off) && (off > state->tolerance || off < -2 * state->tolerance))
            enter(&uneven, row, off > 0 ? 1 + off : -off);
        if (lagging)
            enter(&disturbed, row, lag);
    }
    for (size_t run = 0; uneven.count && run < evidence->profile->run_count; run++)
        state->typical_in_run[run] = median_of(evidence->rank_times[run], state->ranks, scratch);
    for (size_t place = 0; place < uneven.count; place++)
        put_uneven_rank(state, &uneven, place);
    for (size_t place = 0; place < disturbed.count; place++)
        put_disturbed_rank(state, &disturbed, place);
    state->slowest = most;
    return count > 1 && most > 0 ? 100 * sum / count / most : NAN;
}

/* Sums, over the ranks, of a thread's figure and of its rank's mean. */
typedef struct thread_sums {
    double work, mean_work, time, mean_time, instructions, mean_instructions;
} thread_sums;

static void add_rank(const px_threads *threads, px_span rank, thread_sums *by_id, double *means,
                     double *maxima) {
    thread_sums mean = {0};
    double count = (double)(rank.end - rank.first), most = 0;
    for (size_t row = rank.first; row < rank.end; row++) {
        mean.work += px_thread_work(threads, row) / count;
        mean.time += threads->time[row] / count;
        mean.instructions += proffx_table_number(threads->table, threads->instructions, row) / count;
        most = PX_MAX(most, px_thread_work(threads, row));
    }
    if (count < 2 || isnan(mean.work))
        return;
    *means += mean.work;
    *maxima += most;
    for (size_t row = rank.first; row < rank.end && threads->thread[row] < MOST_THREAD_IDS; row++) {
        thread_sums *sums = &by_id[threads->thread[row]];
        sums->work += px_thread_work(threads, row);
        sums->time += threads->time[row];
        sums->instructions += proffx_table_number(threads->table, threads->instructions, row);
        sums->mean_work += mean.work;
        sums->mean_time += mean.time;
        sums->mean_instructions += mean.instructions;
    }
}

/* The barrier wait comes from one run. The instruction count, from another, or the median time can confirm
 * it. */
static void put_busy_thread(const weighing *state, const thread_sums *by_id, const podium *best,
                            size_t place) {
    const thread_sums *sums = &by_id[best->rows[place]];
    double bar = 1 + state->tolerance / 2;
    bool several = state->evidence->profile->run_count > 1;
    bool persists = sums->time > bar * sums->mean_time || sums->instructions > bar * sums->mean_instructions;
    px_buffer text = {0};
    px_buffer_printf(&text, "thread %zu works %s %% longer than its rank's mean%s", best->rows[place],
                     px_fixed(100 * (best->scores[place] - 1), 1).text,
                     !several   ? ": an imbalance, unless this one run was disturbed"
                     : persists ? ", and other runs agree: an imbalance"
                                : ", which no other run confirms");
    count_the_rest(&text, best, place, "threads");
    begin_outlier(state, PX_NONE, (uint32_t)best->rows[place], best->scores[place],
                  !several || persists ? "imbalance" : "unconfirmed");
    px_table_put_buffer(state->outliers, &text);
}

static double weigh_threads(const weighing *state, const px_threads *threads, thread_sums *by_id) {
    px_region region = px_region_at(state->evidence->job, state->region);
    px_span span = px_find_region(threads->table, &region), rank = {span.first, span.first};
    double means = 0, maxima = 0;
    podium busy = {0};
    for (; rank.first < span.end; rank.first = rank.end) {
        while (rank.end < span.end && threads->process[rank.end] == threads->process[rank.first])
            rank.end++;
        add_rank(threads, rank, by_id, &means, &maxima);
    }
    for (size_t id = 0; id < MOST_THREAD_IDS; id++)
        if (by_id[id].work > (1 + state->tolerance) * by_id[id].mean_work)
            enter(&busy, id, by_id[id].work / by_id[id].mean_work);
    busy.count = PX_MIN(busy.count, 2);
    for (size_t place = 0; place < busy.count; place++)
        put_busy_thread(state, by_id, &busy, place);
    return maxima > 0 ? 100 * means / maxima : NAN;
}

proffx_status px_weigh_balance(const px_evidence *evidence, const px_threads *threads, size_t row,
                               px_balance *balance, proffx_table *outliers, proffx_error *error) {
    weighing state = {
        .evidence = evidence, .outliers = outliers, .region = row, .ranks = px_ranks_of(evidence, row)};
    size_t listed = state.ranks.end - state.ranks.first;
    double *scratch = px_array(listed, sizeof *scratch);
    thread_sums *by_id = px_zeroed(MOST_THREAD_IDS, sizeof *by_id);
    proffx_status status = scratch && by_id ? PROFFX_OK : px_no_memory(error);
    state.tolerance = evidence->limits.outlier_percent / 100;
    if (status == PROFFX_OK) {
        balance->ranks = weigh_ranks(&state, scratch);
        balance->slowest_excess = 100 * (state.slowest / state.typical - 1);
        balance->threads = threads->indistinct ? NAN : weigh_threads(&state, threads, by_id);
    }
    /* A text report prints a few ranks, which are no sample of the job; it may print the mean of all. */
    if (px_cell(evidence->job, "processes", row) > (double)listed) {
        balance->ranks =
            100 * px_cell(evidence->job, "elapsed_mean", row) / px_cell(evidence->job, "elapsed_median", row);
        balance->slowest_excess = NAN;
    }
    free(scratch);
    free(by_id);
    return status;
}

proffx_status px_weigh_samples(const px_evidence *evidence, proffx_table **ranks, double *balance,
                               proffx_error *error) {
    static const char *const kinds[] = {"work", "barrier", "mpi"};
    proffx_table *costs;
    proffx_status status = proffx_top(evidence->profile, &(proffx_query){.level = PROFFX_LEVEL_PROCESS},
                                      PROFFX_BY_PROCEDURE, 1, 0, &costs, error);
    if (status != PROFFX_OK)
        return status == PROFFX_ERROR_LACKING ? PROFFX_OK : status;
    *ranks = px_table_new("rank_samples");
    px_table_add_key(*ranks, "process", PROFFX_TYPE_U64);
    for (size_t i = 0; i < PX_COUNT(kinds); i++)
        px_table_add_column(*ranks, kinds[i], PROFFX_TYPE_F64, "samples");
    double total = 0, most = 0, count = 0;
    for (size_t row = 0; row < costs->row_count; count++) {
        double process = px_cell(costs, "process", row), work = 0, barrier = 0, mpi = 0;
        do {
            work += sampled_work(costs, row);
            barrier += fmax(px_cell(costs, "barrier", row), 0);
            mpi += fmax(px_cell(costs, "mpi", row), 0);
        } while (px_cell(costs, "process", ++row) == process);

        px_table_put_id(*ranks, (uint32_t)process);
        px_table_put_f64(*ranks, work);
        px_table_put_f64(*ranks, barrier);
        px_table_put_f64(*ranks, mpi);
        total += work;
        most = fmax(most, work);
    }
    *balance =
        count > 1 && count == px_process_count(evidence) && most > 0 ? 100 * total / count / most : NAN;
    proffx_table_free(costs);
    return *ranks ? PROFFX_OK : px_no_memory(error);
}
