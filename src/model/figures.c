#include "model/figures.h"

#include "base/memory.h"

#include <math.h>

/* The printed rows one level below a row. */
typedef struct parts {
    const px_draft_figures *first, *end;
    proffx_level level;
    size_t count;
    double members; /* how many fapp averaged over; NaN if that is not known */
    bool complete;  /* every member is printed */
} parts;

#define EACH_PART(part, of)                                                                                  \
    for (const px_draft_figures *(part) = (of)->first; (part) < (of)->end; (part)++)                         \
        if (px_scope_level((part)->row.scope) == (of)->level)

void px_draft_figures_init(px_draft_figures *draft, uint32_t region, px_scope scope) {
    draft->row.region = region;
    draft->row.scope = scope;
    for (int i = 0; i < PX_WHOLE_FIGURES; i++)
        draft->row.counts[i] = PX_NO_COUNT;
    for (int i = 0; i < PX_FIGURE_COUNT; i++)
        draft->row.reals[i] = draft->kinds[PX_MEAN][i] = draft->kinds[PX_MOST][i] =
            draft->kinds[PX_LEAST][i] = NAN;
}

static void fill(double *value, double otherwise) {
    *value = isnan(*value) ? otherwise : *value;
}

/* Of the figure times up to two others. NaN unless all the members give them. */
static double add_up(const parts *of, px_figure figure, px_figure weight, px_figure second_weight) {
    double sum = of->complete ? 0 : NAN;
    EACH_PART(part, of) {
        const double *reals = part->row.reals;
        sum += reals[figure] * (weight == PX_FIGURE_COUNT ? 1 : reals[weight]) *
               (second_weight == PX_FIGURE_COUNT ? 1 : reals[second_weight]);
    }
    return sum;
}

static double plain_sum(const parts *of, px_figure figure) {
    return add_up(of, figure, PX_FIGURE_COUNT, PX_FIGURE_COUNT);
}

static uint64_t add_counts(const parts *of, px_figure figure) {
    uint64_t sum = 0;
    EACH_PART(part, of) {
        if (part->row.counts[figure] >= PX_NO_COUNT - sum)
            return PX_NO_COUNT;
        sum += part->row.counts[figure];
    }
    return of->complete ? sum : PX_NO_COUNT;
}

/* Printed threads give a rate its exact meaning, all their work over the slowest one's time. The
 * application's is its AVG times its processes, whether or not they are printed, so that it means the same at
 * any size. */
static double total_rate(const px_draft_figures *draft, const parts *of, px_figure figure) {
    double total = draft->kinds[PX_MEAN][figure] * of->members;
    double exact = add_up(of, figure, PX_FIGURE_MONITOR_TIME, PX_FIGURE_COUNT) /
                   draft->kinds[PX_MOST][PX_FIGURE_MONITOR_TIME];
    bool prefer_exact = isnan(total) || (of->level == PROFFX_LEVEL_THREAD && of->members > 1);
    return prefer_exact && isfinite(exact) ? exact : total;
}

/* Threads run different code, so the mean of their ratios is not the ratio of their sums. */
static double pooled_ratio(const px_draft_figures *draft, const parts *of, px_figure figure, px_figure rate) {
    const double mean = draft->kinds[PX_MEAN][figure];
    if (of->level == PROFFX_LEVEL_PROCESS || draft->kinds[PX_MOST][figure] == draft->kinds[PX_LEAST][figure])
        return mean;
    double ratio = add_up(of, figure, rate, PX_FIGURE_MONITOR_TIME) /
                   add_up(of, rate, PX_FIGURE_MONITOR_TIME, PX_FIGURE_COUNT);
    return isfinite(ratio) ? ratio : NAN;
}

/* Before version 4 the chip's traffic is booked to one thread of a process, and the others show 0. */
static double chip_wide(const px_draft_figures *draft, const parts *of, px_figure figure) {
    return of->members == 1 || draft->kinds[PX_LEAST][figure] == 0 ? draft->kinds[PX_MOST][figure] : NAN;
}

static void settle_memory(const px_printed *printed, px_draft_figures *draft, const parts *of) {
    double *reals = draft->row.reals;
    bool job = of->level == PROFFX_LEVEL_PROCESS;
    fill(&reals[PX_FIGURE_MEMORY], job || printed->modern ? total_rate(draft, of, PX_FIGURE_MEMORY)
                                                          : chip_wide(draft, of, PX_FIGURE_MEMORY));
    if (job || of->members == 1)
        fill(&reals[PX_FIGURE_MEMORY_PEAK], draft->kinds[PX_MEAN][PX_FIGURE_MEMORY_PEAK]);
    else if (!printed->modern)
        fill(&reals[PX_FIGURE_MEMORY_PEAK], chip_wide(draft, of, PX_FIGURE_MEMORY_PEAK));
}

static void settle_averages(const px_printed *printed, px_draft_figures *draft, const parts *of) {
    static const px_figure rates[] = {PX_FIGURE_GFLOPS, PX_FIGURE_MFLOPS, PX_FIGURE_GIPS, PX_FIGURE_MIPS};
    double *reals = draft->row.reals;
    const double *mean = draft->kinds[PX_MEAN];
    fill(&reals[PX_FIGURE_ELAPSED], draft->kinds[PX_MOST][PX_FIGURE_ELAPSED]);
    fill(&reals[PX_FIGURE_MONITOR_TIME], draft->kinds[PX_MOST][PX_FIGURE_MONITOR_TIME]);
    for (px_figure time = PX_FIGURE_USER; time <= PX_FIGURE_SYSTEM; time++) {
        fill(&reals[time], mean[time] * of->members);
        fill(&reals[time], plain_sum(of, time));
    }
    for (size_t i = 0; i < PX_COUNT(rates); i++)
        fill(&reals[rates[i]], total_rate(draft, of, rates[i]));
    fill(&reals[PX_FIGURE_PEAK], mean[PX_FIGURE_PEAK]);
    fill(&reals[PX_FIGURE_MIPS_PEAK], mean[PX_FIGURE_MIPS_PEAK]);
    fill(&reals[PX_FIGURE_IPC], mean[PX_FIGURE_IPC]);
    fill(&reals[PX_FIGURE_SIMD], pooled_ratio(draft, of, PX_FIGURE_SIMD, PX_FIGURE_MIPS));
    fill(&reals[PX_FIGURE_SVE], pooled_ratio(draft, of, PX_FIGURE_SVE, PX_FIGURE_MFLOPS));
    settle_memory(printed, draft, of);
    for (px_figure count = PX_FIGURE_FLOP; count <= PX_FIGURE_INSTRUCTIONS; count++)
        if (!isnan(mean[count]) && of->members != 1)
            draft->row.counts[count] = add_counts(of, count);
}

static void settle_units(const px_printed *printed, px_figures *row) {
    double *reals = row->reals;
    fill(&reals[PX_FIGURE_ELAPSED], reals[PX_FIGURE_MONITOR_TIME]);
    fill(&reals[PX_FIGURE_GFLOPS], reals[PX_FIGURE_MFLOPS] / 1000);
    fill(&reals[PX_FIGURE_MFLOPS], reals[PX_FIGURE_GFLOPS] * 1000);
    fill(&reals[PX_FIGURE_GIPS], reals[PX_FIGURE_MIPS] / 1000);
    fill(&reals[PX_FIGURE_MIPS], reals[PX_FIGURE_GIPS] * 1000);
    /* One thread's operations do not go with the whole chip's traffic. */
    bool own_traffic =
        !printed->threaded || row->scope.thread == PX_NONE || (printed->modern && !printed->sampled);
    if (reals[PX_FIGURE_MEMORY] > 0 && own_traffic)
        reals[PX_FIGURE_INTENSITY] = reals[PX_FIGURE_GFLOPS] / reals[PX_FIGURE_MEMORY];
    for (int i = 0; i < PX_FIGURE_COUNT; i++)
        reals[i] = isfinite(reals[i]) ? reals[i] : NAN;
}

static parts parts_of(const px_draft_figures *first, const px_draft_figures *end, proffx_level level) {
    parts of = {first, end, level, 0, NAN, false};
    EACH_PART(part, &of) {
        of.count++;
    }
    return of;
}

static void settle_process(const px_printed *printed, px_draft_figures *draft, const px_draft_figures *end) {
    parts threads = parts_of(draft + 1, end, PROFFX_LEVEL_THREAD);
    double stated = !printed->threaded ? 1 : printed->thread_count ? (double)printed->thread_count : NAN;
    /* A thread's block can be missing. The printed ones are all only if they give the printed mean. */
    threads.complete = threads.count > 0;
    px_figure rate = isnan(draft->kinds[PX_MEAN][PX_FIGURE_GIPS]) ? PX_FIGURE_MIPS : PX_FIGURE_GIPS;
    rate = isnan(draft->kinds[PX_MEAN][rate]) ? PX_FIGURE_GFLOPS : rate;
    double mean = draft->kinds[PX_MEAN][rate];
    if (fabs(plain_sum(&threads, rate) / (double)PX_MAX(threads.count, 1) - mean) > 2e-4 + 1e-6 * mean)
        threads.complete = false;
    threads.members = threads.complete ? (double)threads.count : stated;
    if (!printed->sampled)
        settle_averages(printed, draft, &threads);
    draft->row.counts[PX_FIGURE_PROCESSES] = 1;
    draft->row.counts[PX_FIGURE_THREADS] = isnan(threads.members) ? PX_NO_COUNT : (uint64_t)threads.members;
    settle_units(printed, &draft->row);
}

static void settle_spread(px_draft_figures *draft, const parts *processes) {
    double *reals = draft->row.reals, least = NAN;
    px_figure time =
        isnan(draft->kinds[PX_MEAN][PX_FIGURE_ELAPSED]) ? PX_FIGURE_MONITOR_TIME : PX_FIGURE_ELAPSED;
    EACH_PART(part, processes) {
        least = fmin(least, part->row.reals[PX_FIGURE_ELAPSED]);
    }
    reals[PX_FIGURE_ELAPSED_MEAN] = draft->kinds[PX_MEAN][time];
    reals[PX_FIGURE_ELAPSED_MIN] = draft->kinds[PX_LEAST][time];
    fill(&reals[PX_FIGURE_ELAPSED_MEAN],
         plain_sum(processes, PX_FIGURE_ELAPSED) / (double)PX_MAX(processes->count, 1));
    fill(&reals[PX_FIGURE_ELAPSED_MIN], processes->complete ? least : NAN);
}

static void settle_job(const px_printed *printed, px_draft_figures *draft, const px_draft_figures *end) {
    parts processes = parts_of(draft + 1, end, PROFFX_LEVEL_PROCESS);
    /* Where a printed process never entered the region, how many of the others did is not known. */
    bool everywhere = processes.count >= printed->printed_processes;
    processes.complete = printed->printed_processes == printed->covered_processes && processes.count > 0;
    processes.members = everywhere ? (double)printed->covered_processes : NAN;
    if (!printed->sampled)
        settle_averages(printed, draft, &processes);
    settle_spread(draft, &processes);
    uint64_t *counts = draft->row.counts, each = printed->threaded ? printed->thread_count : 1;
    counts[PX_FIGURE_PROCESSES] = everywhere           ? printed->covered_processes
                                  : processes.complete ? processes.count
                                                       : PX_NO_COUNT;
    counts[PX_FIGURE_THREADS] = processes.complete   ? add_counts(&processes, PX_FIGURE_THREADS)
                                : everywhere && each ? printed->covered_processes * each
                                                     : PX_NO_COUNT;
    settle_units(printed, &draft->row);
}

void px_settle_figures(const px_printed *printed, px_draft_figures *drafts, size_t count) {
    /* Backwards, so that parts are settled before their whole. */
    for (size_t i = count, process_end = count; i--;) {
        px_figures *row = &drafts[i].row;
        if (i + 1 < count && drafts[i + 1].row.scope.process != row->scope.process)
            process_end = i + 1;
        if (px_scope_level(row->scope) == PROFFX_LEVEL_APPLICATION) {
            settle_job(printed, &drafts[i], drafts + count);
        } else if (px_scope_level(row->scope) == PROFFX_LEVEL_PROCESS) {
            settle_process(printed, &drafts[i], drafts + process_end);
        } else {
            row->counts[PX_FIGURE_PROCESSES] = row->counts[PX_FIGURE_THREADS] = 1;
            settle_units(printed, row);
        }
    }
}
