#include "diagnosis/findings/mpi.h"

#include "base/number.h"
#include "summary/mpi_summary.h"

static uint32_t run_of(const px_summary *summary) {
    return summary->run_count ? summary->mpi.run : PX_NONE;
}

static void check_times(const px_checker *state) {
    const px_summary *summary = state->summary;
    const double *useful = summary->mpi.useful_times;
    size_t count = 0, worst = 0;
    for (size_t rank = state->ranks.first; rank < state->ranks.end; rank++)
        if (px_mpi_exceeds_time(summary, state->region, rank) &&
            (count++ == 0 || useful[rank] < useful[worst]))
            worst = rank;
    if (count == 0)
        return;
    double time = px_cell(summary->ranks, "mpi_time", worst);
    px_buffer text = {0};
    px_buffer_printf(&text, "process %u has %s s of MPI in a region of %s s",
                     (uint32_t)state->processes[worst], px_rounded(time, 6).text,
                     px_rounded(time + useful[worst], 6).text);
    if (count > 1)
        px_buffer_printf(&text, ", and %zu more have too much", count - 1);
    px_buffer_put(&text,
                  "; fapp's MPI times are wrong if several threads call MPI, so no advice rests on these");
    px_add_finding(state, "warning", "mpi_exceeds_elapsed",
                   count == 1 ? (uint32_t)state->processes[worst] : PX_NONE, run_of(summary));
    px_set_buffer(state->table, PX_FINDINGS.detail, &text);
}

static void check_bins(const px_checker *state) {
    px_span uses = px_mpi_uses_of(state->summary, state->region);
    for (size_t i = uses.first; i < uses.end; i++) {
        const px_mpi_use *use = &state->summary->mpi.uses[i];
        if (!use->sum.unbinned_line)
            continue;
        px_add_finding(state, "warning", "mpi_bins_mismatch", PX_NONE, run_of(state->summary));
        px_set_format(
            state->table, PX_FINDINGS.detail,
            "the size bins of %.100s do not add up to its calls, first on line %llu; write the file again "
            "with fapppx",
            use->function, (unsigned long long)use->sum.unbinned_line);
    }
}

static void check_ranks(const px_checker *state) {
    const px_summary *summary = state->summary;
    px_span uses = px_mpi_uses_of(summary, state->region);
    if (!summary->mpi.silent_ranks || uses.first == uses.end)
        return;
    px_add_finding(state, "error", "mpi_records_missing", PX_NONE, run_of(summary));
    px_set_format(state->table, PX_FINDINGS.detail,
                  "only %zu of the %zu ranks have a record of MPI_Init or MPI_Finalize, so the others' "
                  "records are lost, and other commands refuse them; write the file again with fapppx",
                  summary->listed_processes - summary->mpi.silent_ranks, summary->listed_processes);
}

void px_check_mpi(const px_checker *state) {
    check_ranks(state);
    check_times(state);
    check_bins(state);
}
