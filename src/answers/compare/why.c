#include "answers/compare/why.h"

#include "base/memory.h"
#include "base/number.h"
#include "table/parts_compare.h"

#include <math.h>

/* A column of a digest, in seconds. The list ends with one without a name. */
typedef struct part {
    const char *name, *words;
} part;

static const part of_cycles[] = {{"memory", "waiting for memory"},
                                 {"load", "waiting for loads"},
                                 {"cache", "waiting for caches"},
                                 {"execution", "waiting for results"},
                                 {"frontend", "waiting for instructions"},
                                 {"commit", "finishing instructions"},
                                 {"in_thread_waits", "waiting for threads"},
                                 {"in_mpi", "in MPI"},
                                 {"in_uncounted", "off the cores"},
                                 {0}},
                  of_time[] = {{"in_computation", "computing"},
                               {"in_thread_waits", "waiting for threads"},
                               {"in_mpi", "in MPI"},
                               {"in_uncounted", "off the cores"},
                               {0}};

double px_joint_noise(double a, double b) {
    return sqrt((a * a + b * b) / 2);
}

static double growth_of(const px_pairing *pair, const char *name) {
    return px_paired_figure(pair, 1, name) - px_paired_figure(pair, 0, name);
}

/* The part that went furthest the way of the time, if it is a quarter of that change or more. */
static void say_part(const px_pairing *pair, px_buffer *text) {
    double change = growth_of(pair, PX_DIGEST.elapsed_median.name), most = 0.25;
    const part *found = NULL;
    for (const part *each = isnan(growth_of(pair, "commit")) ? of_time : of_cycles; each->name; each++)
        if (growth_of(pair, each->name) / change >= most)
            most = growth_of(pair, each->name) / change, found = each;
    if (found)
        px_add_clause(text, "%s s %s %s", px_rounded(fabs(most * change), 3).text,
                      change < 0 ? "less" : "more", found->words);
}

static bool say_count(const px_pairing *pair, const char *count, const char *rate, px_buffer *text) {
    double ratio = px_paired_ratio(pair, count, rate);
    if (!isfinite(log(ratio)) || 100 * fabs(log(ratio)) < pair->matching->jobs->limits.unlike_work_percent)
        return false;
    px_add_clause(text, "%s x the %s", px_rounded(ratio, 2).text, count);
    return true;
}

void px_say_why(const px_pairing *pair, px_buffer *text) {
    const char *time = PX_DIGEST.elapsed_median.name, *noise = PX_DIGEST.noise.name;
    if (pair->jobs[0] == pair->jobs[1])
        return;
    if (fabs(log(px_paired_figure(pair, 1, time) / px_paired_figure(pair, 0, time))) <=
        px_joint_noise(px_paired_figure(pair, 0, noise), px_paired_figure(pair, 1, noise)))
        px_buffer_put(text, "the same time, within the noise");
    else
        say_part(pair, text);
    if (!px_unlikeness(pair, PX_UNLIKE_WORK, NULL) || !say_count(pair, "flop", "gflops", text))
        say_count(pair, "instructions", "gips", text);
}
