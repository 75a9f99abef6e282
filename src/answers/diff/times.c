#include "answers/diff/times.h"

#include "base/memory.h"
#include "base/number.h"
#include "stats/statistics.h"

#include <math.h>

/* The chance that noise passes a 95 % interval on one given side. */
#define TAIL 0.025

/* Two measures of the noise in each region's ratio. The first stands disturbed runs; the second needs few. */
typedef struct noises {
    px_noise *trimmed, *pooled;
    size_t known; /* how many regions have them */
} noises;

static size_t log_times(const px_diff *diff, size_t region, size_t side, double *logs) {
    size_t row = px_matched_row(&diff->matching, region, side), count = 0;
    size_t runs = row == PX_ABSENT ? 0 : px_job_times(&diff->sides[side], row, logs);
    for (size_t i = 0; i < runs; i++)
        if (logs[i] > 0)
            logs[count++] = log(logs[i]);
    return count;
}

static void measure(const px_diff *diff, size_t region, px_timing *timing, noises *all) {
    double logs[PX_SIDES][PX_MAX_RUNS];
    px_pairing pair = px_diff_pairing(diff, region);
    size_t *runs = timing->runs;
    timing->row = (px_diff_row){.name = "elapsed_time", .kind = "time", .margin = NAN};
    timing->unlike = px_unlikeness(&pair, PX_UNLIKE_ANY, NULL);
    timing->clock_ratio = timing->unlike & PX_UNLIKE_MACHINE ? px_clock_ratio(&pair) : 1;
    for (size_t side = PX_BASE; side < PX_SIDES; side++) {
        timing->row.seconds[side] = px_matched_cell(&diff->matching, region, side, "elapsed_median");
        runs[side] = log_times(diff, region, side, logs[side]);
    }
    all->pooled[region] = px_median_noise(logs[PX_BASE], runs[PX_BASE], logs[PX_NEW], runs[PX_NEW]);
    all->trimmed[region] = px_trimmed_noise(logs[PX_BASE], runs[PX_BASE], logs[PX_NEW], runs[PX_NEW]);
    all->known += !isnan(all->trimmed[region].variance);
}

static px_change change_without_times(const px_diff *diff, size_t region) {
    return px_matched_row(&diff->matching, region, PX_BASE) == PX_ABSENT  ? PX_ONLY_NEW
           : px_matched_row(&diff->matching, region, PX_NEW) == PX_ABSENT ? PX_ONLY_BASE
                                                                          : PX_UNKNOWN_CHANGE;
}

/* Another clock changes the time of code that computes in proportion, and that of code that waits for memory
 * not at all. So a change between the two may be the clock's. */
static void allow_for_clock(double gain, double noise, px_timing *timing) {
    double beyond = gain - log(timing->clock_ratio);
    if (timing->clock_ratio == 1 || timing->row.change == PX_SAME)
        return;
    if (fabs(beyond) <= noise)
        timing->row.change = PX_SAME;
    else if (beyond * gain < 0)
        timing->row.change = PX_UNKNOWN_CHANGE;
}

/* Each measure gets TAIL, shared among the regions (Bonferroni), so the chance that noise takes any region
 * past its `strict` margin on the slow side is at most 5 %. */
static void judge(const px_diff *diff, size_t region, const noises *all, px_timing *timing) {
    px_diff_row *row = &timing->row;
    double tail = TAIL / (double)PX_MAX(all->known, 1),
           strict = fmin(px_margin(all->trimmed[region], tail), px_margin(all->pooled[region], tail)),
           least = log1p(diff->sides->limits.same_percent / 100),
           gain = log(row->seconds[PX_BASE] / row->seconds[PX_NEW]);
    row->margin = fmin(px_margin(all->trimmed[region], TAIL), strict);
    row->change = !(fabs(gain) > fmax(least, row->margin)) ? PX_SAME : gain > 0 ? PX_FASTER : PX_SLOWER;
    allow_for_clock(gain, fmax(least, row->margin), timing);
    timing->by_chance = (row->change == PX_FASTER || row->change == PX_SLOWER) && fabs(gain) <= strict;
    /* The spread of such runs is not noise, and can hide any change. */
    if (row->change == PX_SAME && timing->unlike & (PX_UNLIKE_RUNS | PX_UNLIKE_UNSTEADY))
        row->change = PX_UNKNOWN_CHANGE;
    /* The median of two experiments is the time of neither. */
    if (diff->sides[PX_BASE].unlike || diff->sides[PX_NEW].unlike)
        row->change = PX_UNKNOWN_CHANGE;
}

static void judge_all(const px_diff *diff, px_timing *timings, noises *all) {
    for (size_t region = 0; region < diff->matching.count; region++)
        measure(diff, region, &timings[region], all);
    px_pool_noise(all->pooled, diff->matching.count);
    for (size_t region = 0; region < diff->matching.count; region++) {
        if (isnan(px_saved(&timings[region].row)))
            timings[region].row.change = change_without_times(diff, region);
        else
            judge(diff, region, all, &timings[region]);
    }
}

px_timing *px_judge_times(const px_diff *diff) {
    size_t count = diff->matching.count;
    px_noise *room = px_array(count, 2 * sizeof *room);
    px_timing *timings = room ? px_zeroed(count, sizeof *timings) : NULL;
    if (timings)
        judge_all(diff, timings, &(noises){room, room + count, 0});
    free(room);
    return timings;
}

static void say_cycles(const px_timing *timing, double same_percent, px_buffer *note) {
    double time = timing->row.seconds[PX_NEW] / timing->row.seconds[PX_BASE],
           cycles = time * timing->clock_ratio;
    if (timing->clock_ratio == 1 || !isfinite(cycles))
        return;
    if (timing->row.change == PX_SAME && 100 * fabs(time - 1) > same_percent &&
        fabs(cycles - 1) < fabs(time - 1))
        px_add_clause(note, "it takes as many cycles as before, so only the clock changed the time");
    else
        px_add_clause(note, "it takes %s x as many cycles", px_fixed(cycles, 2).text);
}

void px_qualify_timing(const px_diff *diff, size_t region, const px_timing *timing, px_buffer *note) {
    px_pairing pair = px_diff_pairing(diff, region);
    px_unlikeness(&pair, timing->unlike, note);
    if (timing->row.change == PX_ONLY_BASE || timing->row.change == PX_ONLY_NEW)
        return;
    say_cycles(timing, diff->sides->limits.same_percent, note);
    if (isnan(px_saved(&timing->row)))
        px_add_clause(note, "a side gives no time, or not for all its threads");
    else if (isnan(timing->row.margin))
        px_add_clause(note, "the noise is unknown, since each side is a single run");
    else if (timing->runs[PX_BASE] == 1 || timing->runs[PX_NEW] == 1)
        px_add_clause(note,
                      "the noise of the %s side is unknown, since it is a single run; the other's is assumed",
                      timing->runs[PX_BASE] == 1 ? "base" : "new");
    if (timing->by_chance)
        px_add_clause(note, "among so many regions, noise alone could give this");
}
