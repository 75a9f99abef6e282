#include "answers/report/note.h"

#include "profile/profile.h"

static void explain_unknown(const px_summary *summary, const px_accounting *accounting, px_buffer *note) {
    if (accounting->whole && px_is_mostly_uncounted(accounting)) {
        px_buffer_printf(
            note, "Most of the time is uncounted, so the cycles say little. In the rest, %s is largest.",
            px_group_names[accounting->largest_group]);
    } else if (summary->lacking_files) {
        px_buffer_printf(note, "The cycle accounting needs %s.", summary->lacking_files);
        if (accounting->whole)
            px_buffer_printf(note, " In the coarse accounting, %s is largest.",
                             px_group_names[accounting->largest_group]);
    } else if (!summary->fine.complete) {
        px_buffer_put(note, "This kind of profile has no cycle accounting.");
    } else if (!accounting->whole) {
        px_buffer_put(
            note,
            "Some runs lack this region, a value or any cycles in it, so there is no cycle accounting.");
    }
}

void px_write_note(const px_summary *summary, size_t region, const px_accounting *accounting,
                   px_buffer *note) {
    px_span ranks = px_ranks_of(summary, region);
    if (summary->unlike) {
        px_buffer_put(note,
                      "The runs seem to be of different builds or experiments and did different work, so "
                      "there is no verdict or advice, and figures that combine runs are not valid.");
        return;
    }
    explain_unknown(summary, accounting, note);
    if (px_steady_figures(summary, region) != summary->job)
        px_buffer_printf(note, "%sRuns were disturbed, so rates use the median time.",
                         note->length ? " " : "");
    if (summary->summed)
        px_buffer_printf(
            note,
            "%sperf stat has added up the threads, so peaks, balance and the events of a CMG are missing; "
            "'proffx record' keeps them apart.",
            note->length ? " " : "");
    else if (px_lacks_clock(summary, region))
        px_buffer_printf(
            note,
            "%sThe files state no clock, and no thread came near one that the chip has. So the threads "
            "were off their cores for an unknown part of the time, and the peak is unknown; "
            "-Hmode=all records the clock.",
            note->length ? " " : "");
    if (!px_runs_alike(summary, region))
        px_buffer_printf(note,
                         "%sThe runs did different work, so figures that combine runs are not reliable.",
                         note->length ? " " : "");
    if (accounting->basis == PX_FROM_CLEAN_RANKS)
        px_buffer_printf(note, " Cycles are those of the %zu undisturbed ranks of %zu.",
                         accounting->clean_ranks, ranks.end - ranks.first);
    if (accounting->basis >= PX_REPAIRED && px_is_unsteady(summary, region)) {
        px_buffer_put(note, accounting->basis == PX_REPAIRED
                                ? " Times are unsteady, and cycles are estimated for the median time."
                                : " Times are too unsteady for a cycle accounting.");
    } else if (accounting->basis >= PX_REPAIRED) {
        px_buffer_put(note, accounting->basis == PX_REPAIRED
                                ? " Cycles are estimated without the extra time of run "
                                : " The cycle accounting hangs on what the disturbance was; repeat run ");
        px_name_run_numbers(accounting->disturbed_runs, note);
        px_buffer_put(note, ".");
    }
}
