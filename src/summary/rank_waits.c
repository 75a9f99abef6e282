/* A rank that waits in MPI polls, so it takes as long as the rank that it waits for, and looks as busy.
 *
 * Where threads sleep in barriers, the others sleep while the main thread polls:
 *
 *              main thread   its flop take   the others   spare   waits
 *     rank 0   3.5 s         3 s             3 s          0.5 s   0
 *     rank 1   3.5 s         1 s             1 s          2.5 s   2 s
 *
 * The busiest rank's spare time is serial code or messages, which every rank has. Elsewhere only the flop
 * tell: a rank works for as long as its flop take at the busiest rank's pace. */
#include "summary/rank_waits.h"

#include "base/memory.h"
#include "summary/mpi_summary.h"
#include "summary/work.h"

#include <math.h>

/* A rank's threads but its main one. */
typedef struct workers {
    double count, work, flop, instructions, longest;
} workers;

typedef struct effort {
    double time;         /* in the region */
    double amount;       /* of work: seconds where threads sleep, else flop */
    double spare;        /* seconds of the main thread beyond its work */
    double instructions; /* of the thread that did the flop, or of the workers where they sleep */
} effort;

size_t px_flop_column(const px_summary *summary) {
    return proffx_table_find_column(summary->ranks, summary->reported ? "gflops" : "flop");
}

double px_rank_flop(const px_summary *summary, size_t column, size_t rank) {
    double figure = proffx_table_number(summary->ranks, column, rank);
    return summary->reported ? figure * 1e9 * summary->rank_median[rank] : figure;
}

static workers workers_of(const px_thread *main, const px_thread *end) {
    workers sum = {0};
    for (const px_thread *each = main + 1; each < end; each++)
        sum = (workers){sum.count + 1, sum.work + each->work, sum.flop + each->flop,
                        sum.instructions + each->instructions, fmax(sum.longest, each->work)};
    return sum;
}

/* Workers that hardly compute, as in serial code, say nothing about their rank. */
static bool workers_tell(const px_summary *summary, size_t region) {
    double time = 0, work = 0, flop = 0, main_flop = 0;
    for (px_span team = {0}; px_next_team(summary, region, &team);) {
        const px_thread *main = summary->threads.items + team.first, *end = summary->threads.items + team.end;
        for (const px_thread *each = main + 1; each < end; each++) {
            time += each->time;
            work += each->work;
            flop += each->flop;
            main_flop += main->flop;
        }
    }
    return summary->threads.measures[region] == PX_WORK_BUSY_TIME &&
           work < (1 - summary->limits.share_noise / 100) * time &&
           !(main_flop > summary->limits.least_flop_rate * time &&
             flop < (1 - summary->limits.even_percent / 100) * main_flop);
}

static effort effort_by_workers(const px_limits *limits, const px_thread *main, const px_thread *end) {
    workers rest = workers_of(main, end);
    double needed = rest.count == 0                                   ? main->work
                    : rest.flop > limits->least_flop_rate * rest.work ? main->flop * rest.work / rest.flop
                                                                      : rest.work / rest.count;
    needed = fmin(needed, main->work);
    return (effort){.amount = fmax(needed, rest.longest),
                    .spare = main->work - needed,
                    .instructions = rest.count ? rest.instructions : NAN};
}

static effort effort_by_flop(const px_thread *first, const px_thread *end) {
    const px_thread *most = first;
    for (const px_thread *each = first; each < end; each++)
        most = each->flop > most->flop ? each : most;
    return (effort){.amount = most->flop, .instructions = most->instructions};
}

/* A region's teams and its rows of `ranks` are in the same order. */
static void measure_efforts(const px_summary *summary, size_t region, bool by_workers, effort *efforts) {
    px_span ranks = px_ranks_of(summary, region), team = {0};
    size_t flop = px_flop_column(summary);
    for (size_t rank = ranks.first; rank < ranks.end; rank++, efforts++) {
        bool threaded = !summary->reported && px_next_team(summary, region, &team);
        const px_thread *first = summary->threads.items + team.first,
                        *end = summary->threads.items + team.end;
        *efforts = !threaded    ? (effort){.amount = px_rank_flop(summary, flop, rank), .instructions = NAN}
                   : by_workers ? effort_by_workers(&summary->limits, first, end)
                                : effort_by_flop(first, end);
        efforts->time = summary->rank_median[rank];
    }
}

/* Of ranks that do as much, the quickest: a slower one keeps nobody waiting by its flop. */
static effort busiest_of(const effort *efforts, size_t count) {
    effort most = {.amount = -1};
    for (const effort *each = efforts; each < efforts + count; each++)
        if (each->amount > most.amount || (each->amount == most.amount && each->time < most.time))
            most = *each;
    return most;
}

static bool is_arithmetic(const px_limits *limits, effort done) {
    return done.amount > limits->least_flop_rate * done.time &&
           !(done.amount < limits->least_flop_per_instruction * done.instructions);
}

/* By flop, a rank that leaves the region early has shown that it does not wait there. */
static double wait_of(const px_limits *limits, effort own, effort busiest, bool by_workers) {
    double wait = by_workers ? PX_MIN(own.spare - busiest.spare, busiest.amount - own.amount)
                  : 100 * own.time < limits->even_percent * busiest.time
                      ? 0
                      : fmin(own.time, busiest.time) - own.amount / busiest.amount * busiest.time;
    return wait > 0 && !isnan(own.amount) ? wait : 0;
}

static bool is_any_wait_long(const px_limits *limits, const effort *efforts, size_t count, bool by_workers) {
    effort busiest = busiest_of(efforts, count);
    if (!by_workers && !is_arithmetic(limits, busiest))
        return false;
    for (size_t i = 0; i < count; i++)
        if (wait_of(limits, efforts[i], busiest, by_workers) > limits->outlier_percent / 100 * busiest.time)
            return true;
    return false;
}

/* Ranks that do fewer flop with as many fewer instructions, and never leave their cores, do not wait. */
static bool shows_polling(const px_summary *summary, size_t region, const effort *efforts, size_t count) {
    effort busiest = busiest_of(efforts, count);
    double most = (1 + summary->limits.same_percent / 100) * busiest.instructions / busiest.amount;
    for (size_t i = 0; i < count; i++)
        if (!(efforts[i].instructions <= most * efforts[i].amount))
            return true;
    return px_cell(summary->job, "uncounted_ratio", region) >= summary->limits.outlier_percent;
}

static void discount_waits(px_summary *summary, size_t region, const effort *efforts, bool by_workers) {
    px_span ranks = px_ranks_of(summary, region), team = {0};
    effort busiest = busiest_of(efforts, ranks.end - ranks.first);
    double waits = 0, times = 0;
    for (size_t rank = ranks.first; rank < ranks.end; rank++, efforts++) {
        double wait = wait_of(&summary->limits, *efforts, busiest, by_workers);
        summary->waits.working_times[rank] = efforts->time - wait;
        waits += wait;
        times += efforts->time;
        if (by_workers && px_next_team(summary, region, &team))
            summary->threads.items[team.first].work -= wait;
    }
    summary->waits.percent[region] = 100 * waits / times;
}

static void infer_region(px_summary *summary, size_t region, effort *efforts) {
    px_span ranks = px_ranks_of(summary, region);
    bool by_workers = !summary->reported && workers_tell(summary, region);
    measure_efforts(summary, region, by_workers, efforts);
    for (size_t rank = ranks.first; rank < ranks.end; rank++)
        summary->waits.worker_instructions[rank] =
            by_workers ? (float)efforts[rank - ranks.first].instructions : NAN;
    if (isnan(px_mpi_figure(summary, "mpi_ratio", region)) && !summary->unlike &&
        is_any_wait_long(&summary->limits, efforts, ranks.end - ranks.first, by_workers) &&
        (by_workers || shows_polling(summary, region, efforts, ranks.end - ranks.first)))
        discount_waits(summary, region, efforts, by_workers);
}

bool px_infer_waits(px_summary *summary) {
    px_waits *waits = &summary->waits;
    size_t rows = summary->ranks->row_count;
    effort *efforts = px_array(rows, sizeof *efforts);
    waits->working_times = px_array(rows, sizeof *waits->working_times);
    waits->worker_instructions = px_array(rows, sizeof *waits->worker_instructions);
    waits->percent = px_zeroed(summary->job->row_count, sizeof *waits->percent);
    bool sound = efforts && waits->working_times && waits->worker_instructions && waits->percent;
    for (size_t region = 0; sound && region < summary->job->row_count; region++)
        infer_region(summary, region, efforts);
    free(efforts);
    return sound;
}

double px_waiting_percent(const px_summary *summary, size_t region) {
    double mpi = px_mpi_figure(summary, "mpi_ratio", region);
    return !isnan(mpi) ? mpi : summary->waits.percent ? summary->waits.percent[region] : 0;
}
