#include "diagnosis/awaited.h"

#include "stats/statistics.h"
#include "summary/work.h"

#include <math.h>

/* Where threads sleep, their sleep tells. */
static bool may_hide_polling(const px_summary *summary, size_t region) {
    px_span ranks = px_ranks_of(summary, region);
    const float *workers = summary->waits.worker_instructions;
    return workers && !summary->mpi.uses && !summary->reported && ranks.first < ranks.end &&
           isnan(workers[ranks.first]);
}

static bool does_as_much_as(const px_limits *limits, const px_thread *own, const px_thread *most) {
    return own->flop > limits->least_flop_per_instruction * own->instructions &&
           100 * own->flop >= (100 - limits->same_percent) * most->flop &&
           100 * own->time >= (100 - limits->outlier_percent) * most->time;
}

/* Ranks that poll for a slow one take as long and do as many flop; only their main threads' instructions are
 * more. Halos and boundaries explain a smaller difference. */
px_polling px_look_for_polling(const px_summary *summary, size_t region, double *scratch) {
    px_thread most = {0}, fewest = {.instructions = INFINITY};
    double sum = 0, bar = 1 - summary->limits.same_work_percent / 100;
    size_t count = 0;
    if (!may_hide_polling(summary, region))
        return (px_polling){.percent = NAN};
    for (px_span team = {0}; px_next_team(summary, region, &team);) {
        px_thread own = summary->threads.items[team.first];
        fewest = own.instructions < fewest.instructions ? own : fewest;
        most = (px_thread){.time = fmax(most.time, own.time),
                           .flop = fmaxf(most.flop, own.flop),
                           .instructions = fmaxf(most.instructions, own.instructions)};
        sum += scratch[count++] = own.instructions;
    }
    if (!(fewest.instructions < bar * most.instructions) || isnan(sum) ||
        !does_as_much_as(&summary->limits, &fewest, &most))
        return (px_polling){.percent = NAN};
    bool by_most = fewest.instructions < bar * px_median(scratch, count);
    return (px_polling){true, fewest.process,
                        by_most ? 100 * (1 - fewest.instructions * (double)count / sum) : NAN};
}

/* The rank's time if its threads shared its work evenly. */
static double evened_time(const px_summary *summary, px_span team, double time) {
    double sum = 0, most = 0;
    for (size_t i = team.first; i < team.end; i++) {
        sum += summary->threads.items[i].work;
        most = fmax(most, summary->threads.items[i].work);
    }
    return most > 0 ? time * sum / (double)(team.end - team.first) / most : time;
}

uint32_t px_find_lopsided(const px_summary *summary, size_t region, const double *times) {
    px_span ranks = px_ranks_of(summary, region);
    double count = (double)(ranks.end - ranks.first), mean = 0, evened = 0, slowest = 0, its = 0;
    uint32_t process = PX_NONE;
    if (!summary->threads.measures || summary->reported ||
        summary->threads.measures[region] == PX_WORK_UNKNOWN)
        return PX_NONE;
    for (px_span team = {0}; ranks.first < ranks.end && px_next_team(summary, region, &team); ranks.first++) {
        double time = times[ranks.first], own = evened_time(summary, team, time);
        mean += time / count;
        evened += own / count;
        if (time > slowest)
            slowest = time, its = own, process = summary->threads.items[team.first].process;
    }
    bool uneven = 100 * mean < summary->limits.even_percent * slowest;
    return uneven && 2 * (its / evened - 1) < slowest / mean - 1 ? process : PX_NONE;
}
