#include "diagnosis/thread_balance.h"

#include "base/memory.h"
#include "base/number.h"
#include "diagnosis/outliers.h"
#include "summary/work.h"

#include <math.h>

enum { MOST_THREAD_IDS = 1024, MOST_NAMED = 2, NOISE_DEVIATIONS = 3 };

typedef struct amounts {
    double work, time, instructions, flop;
} amounts;

/* Sums, over the ranks, of a thread's figures and of its rank's means. */
typedef struct thread_sums {
    amounts own, mean;
} thread_sums;

typedef struct weighing {
    const px_summary *summary;
    size_t region;
    px_thread_balance *out;
    double tolerance;
    size_t least_team; /* threads short of this many count as idle */
    size_t teams;
    double means, maxima,
        seconds; /* of the work of the mean, busiest and next thread, added over the ranks */
    thread_sums *by_id;
} weighing;

static void add_amounts(amounts *sum, amounts more, double weight) {
    sum->work += weight * more.work;
    sum->time += weight * more.time;
    sum->instructions += weight * more.instructions;
    sum->flop += weight * more.flop;
}

static amounts amounts_of(const px_thread *thread) {
    return (amounts){thread->work, thread->time, thread->instructions, thread->flop};
}

static void add_rank(weighing *state, const px_thread *first, const px_thread *end) {
    amounts mean = {0};
    double count = (double)PX_MAX((size_t)(end - first), state->least_team), most = 0, second = 0;
    for (const px_thread *each = first; each < end; each++) {
        add_amounts(&mean, amounts_of(each), 1 / count);
        second = PX_MAX(PX_MIN(most, each->work), second);
        most = PX_MAX(each->work, most);
    }
    if (count < 2 || isnan(mean.work))
        return;
    state->teams++;
    state->means += mean.work;
    state->maxima += most;
    state->seconds += second;
    for (const px_thread *each = first; each < end && each->id < MOST_THREAD_IDS; each++) {
        add_amounts(&state->by_id[each->id].own, amounts_of(each), 1);
        add_amounts(&state->by_id[each->id].mean, mean, 1);
    }
}

static bool is_slower(const weighing *state, const thread_sums *sums) {
    return px_is_same_work(&state->summary->limits, sums->own.work / sums->mean.work,
                           sums->own.instructions / sums->mean.instructions,
                           sums->own.flop / sums->mean.flop);
}

/* The barrier wait comes from one run. The counts, from another, or the median time can confirm it. Flop
 * need no confirming, as no disturbance changes them. */
static bool is_confirmed(const weighing *state, const thread_sums *sums) {
    double bar = 1 + state->tolerance / 2;
    return sums->own.time > bar * sums->mean.time || sums->own.flop > bar * sums->mean.flop ||
           sums->own.instructions > bar * sums->mean.instructions;
}

static const char *conclude(const weighing *state, const thread_sums *sums, px_buffer *text) {
    bool several = state->summary->run_count > 1, confirmed = is_confirmed(state, sums);
    if (is_slower(state, sums)) {
        px_buffer_put(text, ", for no more instructions: it is slower, or was disturbed");
        return "slower";
    }
    px_buffer_put(text, state->out->measure == PX_WORK_FLOP ? ": an imbalance"
                        : !several  ? ": an imbalance, unless this one run was disturbed"
                        : confirmed ? ", and other runs agree: an imbalance"
                                    : ", which no other run confirms");
    return !several || confirmed ? "imbalance" : "unconfirmed";
}

static void put_busy_thread(const weighing *state, const px_podium *best, size_t place,
                            proffx_table *outliers) {
    px_buffer text = {0};
    bool by_flop = state->out->measure == PX_WORK_FLOP;
    px_buffer_printf(&text, "thread %zu %s %s %% %s than its rank's mean", best->rows[place],
                     by_flop ? "does" : "works", px_fixed(100 * (best->scores[place] - 1), 1).text,
                     by_flop ? "more flop" : "longer");
    const char *cause = conclude(state, &state->by_id[best->rows[place]], &text);
    px_podium_count_rest(&text, best, place, "threads");
    px_add_outlier(
        outliers, state->summary,
        (px_outlier){state->region, PX_NONE, (uint32_t)best->rows[place], best->scores[place], cause}, &text);
}

static void put_lone_thread(const weighing *state, const px_podium *best, proffx_table *outliers) {
    px_buffer text = {0};
    px_buffer_printf(&text, "thread %zu does %s %% of its %s alone: serial code%s", best->rows[0],
                     px_fixed(state->out->alone, 1).text,
                     state->out->measure == PX_WORK_FLOP ? "flop" : "work",
                     state->out->may_be_mpi ? " or MPI" : "");
    px_add_outlier(outliers, state->summary,
                   (px_outlier){state->region, PX_NONE, (uint32_t)best->rows[0], best->scores[0], "serial"},
                   &text);
}

/* A count of samples varies by about its square root. */
static bool stands_out(const weighing *state, const thread_sums *sums) {
    double noise = NOISE_DEVIATIONS * sqrt(sums->mean.work * state->summary->threads.sample_seconds);
    return sums->own.work - sums->mean.work > fmax(state->tolerance * sums->mean.work, noise);
}

/* Of all threads but each rank's busiest. A count of samples varies by about its square root. */
static bool others_are_even(const weighing *state, double team) {
    double mean = (team * state->means - state->maxima) / (team - 1),
           noise =
               NOISE_DEVIATIONS * sqrt((double)state->teams * mean * state->summary->threads.sample_seconds);
    return 100 * mean >= state->summary->limits.even_percent * state->seconds ||
           state->seconds - mean < noise;
}

/* One thread stands out and the others are even. Of two threads, either could be the odd one. */
static bool is_serial(const weighing *state, const thread_sums *sums) {
    const px_limits *limits = &state->summary->limits;
    double team = (double)PX_MAX(state->out->entered, state->least_team),
           alone = (sums->own.work - state->seconds) * (team - 1) / team;
    return state->out->alone >= limits->serial_percent ||
           (team > 2 && state->out->percent < limits->even_percent && !is_slower(state, sums) &&
            others_are_even(state, team) &&
            100 * alone >= limits->serial_percent * (state->maxima - state->means));
}

/* The main thread of a rank is also alone in MPI, where it does next to no flop. */
static bool may_be_mpi(const weighing *state, size_t id) {
    const px_summary *summary = state->summary;
    const thread_sums *sums = &state->by_id[id];
    double flop = sums->own.flop - sums->mean.flop;
    return id == 0 && summary->process_count > 1 && !summary->mpi.uses && !summary->reported &&
           !(flop > state->tolerance * sums->mean.flop &&
             flop >
                 summary->limits.least_flop_rate * (fmin(sums->own.work, sums->mean.time) - sums->mean.work));
}

static void put_busy_threads(const weighing *state, proffx_table *outliers) {
    px_podium busy = {0};
    for (size_t id = 0; id < MOST_THREAD_IDS; id++)
        if (stands_out(state, &state->by_id[id]))
            px_podium_enter(&busy, id, state->by_id[id].own.work / state->by_id[id].mean.work);
    if (busy.count == 0)
        return;
    state->out->serial = is_serial(state, &state->by_id[busy.rows[0]]);
    state->out->busiest = (uint32_t)busy.rows[0];
    state->out->may_be_mpi = state->out->serial && may_be_mpi(state, busy.rows[0]);
    state->out->slower = !state->out->serial && is_slower(state, &state->by_id[busy.rows[0]]);
    busy.count = state->out->serial ? 0 : PX_MIN(busy.count, MOST_NAMED);
    if (state->out->serial)
        put_lone_thread(state, &busy, outliers);
    for (size_t place = 0; place < busy.count; place++)
        put_busy_thread(state, &busy, place, outliers);
}

/* Where the ranks differ in their numbers of threads, a small team need not lack any. */
static px_thread_balance count_threads(const px_summary *summary, size_t region) {
    px_thread_balance out = {.percent = NAN, .alone = NAN, .measure = summary->threads.measures[region]};
    for (px_span team = {0}; px_next_team(summary, region, &team);)
        out.entered = PX_MAX(out.entered, team.end - team.first);
    bool alike = summary->placement.threads == 0 ||
                 summary->placement.threads == summary->listed_processes * summary->most_threads;
    bool comparable = alike && !summary->reported && px_region_at(summary->job, region).spawn == 0;
    out.team = comparable ? PX_MAX(summary->most_threads, out.entered) : out.entered;
    return out;
}

proffx_status px_weigh_threads(const px_summary *summary, size_t region, uint32_t process,
                               px_thread_balance *out, proffx_table *outliers, proffx_error *error) {
    *out = count_threads(summary, region);
    if (out->measure == PX_WORK_UNKNOWN)
        return PROFFX_OK;
    weighing state = {.summary = summary,
                      .region = region,
                      .out = out,
                      .tolerance = summary->limits.outlier_percent / 100,
                      .least_team =
                          out->entered < out->team && !summary->threads.marked_singly ? out->team : 0,
                      .by_id = px_zeroed(MOST_THREAD_IDS, sizeof *state.by_id)};
    if (!state.by_id)
        return px_no_memory(error);
    for (px_span team = {0}; px_next_team(summary, region, &team);)
        if (process == PX_NONE || summary->threads.items[team.first].process == process)
            add_rank(&state, summary->threads.items + team.first, summary->threads.items + team.end);
    out->percent = state.maxima > 0 ? 100 * state.means / state.maxima : NAN;
    out->alone = state.maxima > 0 ? 100 * (1 - state.seconds / state.maxima) : NAN;
    put_busy_threads(&state, outliers);
    free(state.by_id);
    return PROFFX_OK;
}
