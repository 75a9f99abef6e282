/* The counters do not stop in MPI, so the parts overlap, and MPI is given its time first. The library polls,
 * so only its start-up is taken to be uncounted; meanwhile the other threads are taken to wait in a barrier.
 */
#include "diagnosis/time_split.h"

#include "summary/mpi_summary.h"
#include "summary/rank_waits.h"

#include <math.h>

static double or_zero(double value) {
    return isnan(value) ? 0 : value;
}

/* NaN stays. */
static double within(double value, double most) {
    return isnan(value) ? NAN : fmax(fmin(value, most), 0);
}

double px_barrier_outside_mpi(const px_summary *summary, size_t region, double percent) {
    double mpi = px_waiting_percent(summary, region);
    return mpi > 0 ? within(percent - mpi * (1 - 1 / fmax(summary->mean_threads, 1)), 100) : percent;
}

bool px_is_mostly_mpi(const px_summary *summary, size_t region) {
    return px_waiting_percent(summary, region) > summary->limits.mostly_mpi_percent;
}

static double barrier_time(const px_summary *summary, size_t region, const px_accounting *accounting) {
    if (!accounting->whole || accounting->basis == PX_IN_DOUBT)
        return NAN;
    return px_barrier_outside_mpi(summary, region,
                                  accounting->groups[PX_GROUP_BARRIER] * accounting->counted);
}

static double startup_seconds(const px_summary *summary, size_t region) {
    px_span uses = px_mpi_uses_of(summary, region);
    double sum = 0;
    for (size_t i = uses.first; i < uses.end; i++)
        sum += summary->mpi.uses[i].kind == PX_MPI_STARTUP ? summary->mpi.uses[i].sum.time / PX_NANO : 0;
    return sum;
}

px_time_split px_split_time(const px_summary *summary, size_t region, const px_accounting *accounting) {
    const proffx_table *job = summary->job;
    double startup = 100 * startup_seconds(summary, region) / px_cell(job, "rank_time", region),
           uncounted = px_cell(job, "uncounted_ratio", region);
    px_time_split split = {.mpi = px_mpi_figure(summary, "mpi_ratio", region)};
    double left = 100 - or_zero(split.mpi);
    split.uncounted = within(uncounted - or_zero(startup), left);
    left -= or_zero(split.uncounted);
    split.thread_waits = within(barrier_time(summary, region, accounting), left);
    /* perf's samples do not even show that the program computes. */
    split.computation = summary->samples.sampler == PX_BY_FIPP ? left - or_zero(split.thread_waits) : NAN;
    return split;
}
