#include "answers/report/mpi.h"

#include "base/memory.h"
#include "summary/mpi_summary.h"
#include "table/mpi_parts.h"

#include <math.h>

enum { MOST_CALLS = 5 };

void px_add_time_split(proffx_table *part, const px_summary *summary, const px_diagnosis *diagnosis) {
    const px_time_split *split = &diagnosis->split;
    if (isnan(split->mpi) && isnan(split->thread_waits))
        return;
    px_add_region_row(part, summary->job, diagnosis->region);
    px_set_real(part, PX_TIME_SPLIT.computation, split->computation);
    px_set_real(part, PX_TIME_SPLIT.mpi, split->mpi);
    px_set_real(part, PX_TIME_SPLIT.thread_waits, split->thread_waits);
    px_set_real(part, PX_TIME_SPLIT.uncounted, split->uncounted);
}

static void put_busiest(proffx_table *part, const px_summary *summary, size_t region) {
    const double *useful = px_useful_times(summary, region);
    px_span ranks = px_ranks_of(summary, region);
    size_t busiest = ranks.first;
    if (!useful || ranks.end - ranks.first < 2)
        return;
    for (size_t rank = ranks.first; rank < ranks.end; rank++)
        busiest = useful[rank] > useful[busiest] ? rank : busiest;
    px_set_real(part, PX_EFFICIENCY.busiest_process, px_cell(summary->ranks, "process", busiest));
    px_set_real(part, PX_EFFICIENCY.busiest_seconds, useful[busiest]);
}

void px_add_efficiencies(proffx_table *part, const px_summary *summary, size_t region) {
    const px_number_column figures[] = {PX_EFFICIENCY.mpi_ratio, PX_EFFICIENCY.load_balance,
                                        PX_EFFICIENCY.communication_efficiency,
                                        PX_EFFICIENCY.parallel_efficiency};
    if (isnan(px_mpi_figure(summary, "mpi_ratio", region)))
        return;
    px_add_region_row(part, summary->job, region);
    for (size_t i = 0; i < PX_COUNT(figures); i++)
        px_set_real(part, figures[i], px_cell(summary->job, figures[i].name, region));
    px_set_real(part, PX_EFFICIENCY.useful_seconds,
                px_cell(summary->job, "useful_time", region) / px_cell(summary->job, "mpi_ranks", region));
    px_set_count(part, PX_EFFICIENCY.estimated, !summary->mpi.uses);
    put_busiest(part, summary, region);
}

void px_add_costliest_calls(proffx_table *part, const px_summary *summary, size_t region) {
    px_span uses = px_mpi_uses_of(summary, region);
    double ranks = px_cell(summary->job, "mpi_ranks", region),
           time = px_cell(summary->job, "rank_time", region);
    for (size_t i = uses.first; i < PX_MIN(uses.end, uses.first + MOST_CALLS); i++) {
        const px_mpi_sum *sum = &summary->mpi.uses[i].sum;
        px_add_region_row(part, summary->job, region);
        px_set_text(part, PX_MPI_CALLS.function, summary->mpi.uses[i].function);
        px_set_real(part, PX_MPI_CALLS.percent, 100 * sum->time / PX_NANO / time);
        px_set_real(part, PX_MPI_CALLS.seconds_per_rank, sum->time / PX_NANO / ranks);
        px_set_real(part, PX_MPI_CALLS.calls_per_rank, (double)sum->calls / ranks);
        px_set_real(part, PX_MPI_CALLS.bytes_per_call, (double)sum->bytes / (double)sum->calls);
        px_set_real(part, PX_MPI_CALLS.callers, sum->ranks ? (double)sum->ranks : NAN);
    }
}

void px_note_mpi(const px_summary *summary, size_t region, px_buffer *note) {
    if (px_is_mostly_mpi(summary, region))
        px_buffer_printf(
            note,
            "%sMost of the time is in MPI, so the counters describe the library's polling, and no advice "
            "on loops is drawn from them.",
            note->length ? " " : "");
    if (px_mpi_is_disturbed(summary, region))
        px_buffer_printf(note,
                         "%sThe MPI figures are of run %u, which was disturbed, so no advice rests on them.",
                         note->length ? " " : "", summary->runs[summary->mpi.run].number);
}
