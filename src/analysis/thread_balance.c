#include "analysis/thread_balance.h"

#include "analysis/outliers.h"
#include "base/memory.h"
#include "base/number.h"

#include <math.h>

enum { MOST_THREAD_IDS = 1024, MOST_NAMED = 2 };

/* Sums, over the ranks, of a thread's figure and of its rank's mean. */
typedef struct thread_sums {
    double work, mean_work, time, mean_time, instructions, mean_instructions;
} thread_sums;

typedef struct weighing {
    const px_summary *summary;
    size_t region;
    double tolerance;
    double means, maxima; /* of the work, added over the ranks */
    thread_sums *by_id;
} weighing;

static void add_rank(weighing *state, const px_thread *first, const px_thread *end) {
    px_thread mean = {0};
    double count = (double)(end - first), most = 0;
    for (const px_thread *each = first; each < end; each++) {
        mean.work += each->work / count;
        mean.time += each->time / count;
        mean.instructions += each->instructions / count;
        most = PX_MAX(most, each->work);
    }
    if (count < 2 || isnan(mean.work))
        return;
    state->means += mean.work;
    state->maxima += most;
    for (const px_thread *each = first; each < end && each->id < MOST_THREAD_IDS; each++) {
        thread_sums *sums = &state->by_id[each->id];
        sums->work += each->work;
        sums->time += each->time;
        sums->instructions += each->instructions;
        sums->mean_work += mean.work;
        sums->mean_time += mean.time;
        sums->mean_instructions += mean.instructions;
    }
}

static void add_ranks(weighing *state) {
    const px_thread *threads = state->summary->threads.items;
    px_span span = state->summary->threads.of_region[state->region];
    for (px_span rank = {span.first, span.first}; rank.first < span.end; rank.first = rank.end) {
        while (rank.end < span.end && threads[rank.end].process == threads[rank.first].process)
            rank.end++;
        add_rank(state, threads + rank.first, threads + rank.end);
    }
}

/* The barrier wait comes from one run. The instruction count, from another, or the median time can confirm
 * it. */
static void put_busy_thread(const weighing *state, const px_podium *best, size_t place,
                            proffx_table *outliers) {
    const thread_sums *sums = &state->by_id[best->rows[place]];
    double bar = 1 + state->tolerance / 2;
    bool several = state->summary->run_count > 1;
    bool persists = sums->time > bar * sums->mean_time || sums->instructions > bar * sums->mean_instructions;
    px_buffer text = {0};
    px_buffer_printf(&text, "thread %zu works %s %% longer than its rank's mean%s", best->rows[place],
                     px_fixed(100 * (best->scores[place] - 1), 1).text,
                     !several   ? ": an imbalance, unless this one run was disturbed"
                     : persists ? ", and other runs agree: an imbalance"
                                : ", which no other run confirms");
    px_podium_count_rest(&text, best, place, "threads");
    px_add_outlier(outliers, state->summary,
                   (px_outlier){state->region, PX_NONE, (uint32_t)best->rows[place], best->scores[place],
                                !several || persists ? "imbalance" : "unconfirmed"},
                   &text);
}

static void put_busy_threads(const weighing *state, proffx_table *outliers) {
    px_podium busy = {0};
    for (size_t id = 0; id < MOST_THREAD_IDS; id++)
        if (state->by_id[id].work > (1 + state->tolerance) * state->by_id[id].mean_work)
            px_podium_enter(&busy, id, state->by_id[id].work / state->by_id[id].mean_work);
    busy.count = PX_MIN(busy.count, MOST_NAMED);
    for (size_t place = 0; place < busy.count; place++)
        put_busy_thread(state, &busy, place, outliers);
}

proffx_status px_weigh_threads(const px_summary *summary, size_t region, double *percent,
                               proffx_table *outliers, proffx_error *error) {
    weighing state = {
        .summary = summary, .region = region, .tolerance = summary->limits.outlier_percent / 100};
    *percent = NAN;
    if (summary->threads.indistinct)
        return PROFFX_OK;
    state.by_id = px_zeroed(MOST_THREAD_IDS, sizeof *state.by_id);
    if (!state.by_id)
        return px_no_memory(error);
    add_ranks(&state);
    put_busy_threads(&state, outliers);
    *percent = state.maxima > 0 ? 100 * state.means / state.maxima : NAN;
    free(state.by_id);
    return PROFFX_OK;
}
