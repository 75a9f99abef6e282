#include "summary/work.h"

#include "base/memory.h"

#include <math.h>

typedef enum quantity { TIME, WORK, FLOP, INSTRUCTIONS, QUANTITY_COUNT } quantity;

/* Of a rank's mean thread and of its largest, added over the ranks. NaN if a thread lacks the quantity. */
typedef struct spread {
    double mean, most;
} spread;

const char *px_measure_name(px_measure measure) {
    static const char *const names[] = {[PX_WORK_BUSY_TIME] = "busy_time",
                                        [PX_WORK_TASK_CLOCK] = "task_clock",
                                        [PX_WORK_SAMPLES] = "samples",
                                        [PX_WORK_FLOP] = "flop",
                                        [PX_WORK_ELAPSED] = "elapsed_time"};
    return names[measure];
}

static void add_team(spread *of, const px_thread *first, const px_thread *end) {
    double sum[QUANTITY_COUNT] = {0}, most[QUANTITY_COUNT] = {0};
    for (const px_thread *each = first; each < end; each++) {
        const double amounts[QUANTITY_COUNT] = {each->time, each->work, each->flop, each->instructions};
        for (quantity which = 0; which < QUANTITY_COUNT; which++) {
            sum[which] += amounts[which];
            most[which] = PX_MAX(amounts[which], most[which]);
        }
    }
    for (quantity which = 0; which < QUANTITY_COUNT; which++) {
        of[which].mean += sum[which] / (double)(end - first);
        of[which].most += isnan(sum[which]) ? NAN : most[which];
    }
}

static double evenness(spread of) {
    return 100 * of.mean / of.most;
}

/* A software barrier spins, so that no wait is counted. Only the counts then show that threads differ. */
static bool hides_waits(const px_limits *limits, const spread *of) {
    quantity count = isnan(of[FLOP].most) ? INSTRUCTIONS : FLOP;
    return of[WORK].mean > (1 - limits->share_noise / 100) * of[TIME].mean &&
           evenness(of[WORK]) >= limits->even_percent && evenness(of[count]) < limits->even_percent;
}

static bool is_sound(const px_summary *summary, const spread *of) {
    if (summary->threads.measured == PX_WORK_TASK_CLOCK)
        return of[WORK].most > summary->limits.least_cpu_percent / 100 * of[TIME].most;
    return of[WORK].most > 0 && !hides_waits(&summary->limits, of);
}

/* Threads that spend unlike times in a region are uneven whatever they did there. */
static px_measure choose(const px_summary *summary, const spread *of) {
    if (is_sound(summary, of))
        return summary->threads.measured;
    double by_time = evenness(of[TIME]), by_flop = evenness(of[FLOP]);
    if (by_time < summary->limits.even_percent && !(by_flop <= by_time))
        return PX_WORK_ELAPSED;
    return isnan(by_flop) ? PX_WORK_UNKNOWN : PX_WORK_FLOP;
}

static bool has_teams(const px_summary *summary, size_t region) {
    for (px_span team = {0}; px_next_team(summary, region, &team);)
        if (team.end - team.first > 1)
            return true;
    return false;
}

static px_measure measure_region(px_summary *summary, size_t region) {
    spread of[QUANTITY_COUNT] = {0};
    for (px_span team = {0}; px_next_team(summary, region, &team);)
        add_team(of, summary->threads.items + team.first, summary->threads.items + team.end);
    /* A few operations, as for a timer, say nothing about the work of integer code. */
    if (!(of[FLOP].most > summary->limits.least_flop_rate * of[TIME].most))
        of[FLOP] = (spread){NAN, NAN};
    px_measure measure = has_teams(summary, region) ? choose(summary, of) : PX_WORK_ELAPSED;
    px_span span = summary->threads.of_region[region];
    for (px_thread *each = summary->threads.items + span.first; each < summary->threads.items + span.end;
         each++)
        each->work = measure == PX_WORK_FLOP      ? each->flop * of[TIME].most / of[FLOP].most
                     : measure == PX_WORK_ELAPSED ? each->time
                                                  : each->work;
    return measure;
}

/* A text report gives every thread its process's time, so only its samples tell threads apart. */
bool px_measure_work(px_summary *summary) {
    px_threads *threads = &summary->threads;
    threads->measures = px_array(summary->job->row_count, sizeof *threads->measures);
    for (size_t region = 0; threads->measures && region < summary->job->row_count; region++)
        threads->measures[region] = summary->reported ? threads->measured : measure_region(summary, region);
    return threads->measures != NULL;
}
