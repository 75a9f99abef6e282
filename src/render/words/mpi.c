#include "render/words/mpi.h"

#include "base/number.h"
#include "table/mpi_parts.h"

#include <math.h>

enum { MOST_CALLS = 3 };

static double first_of(px_slice rows, px_number_column column) {
    return px_slice_size(rows) ? px_get_number(rows.table, column, rows.first) : NAN;
}

static void say_percent(px_buffer *text, const char *what, double percent) {
    if (isnan(percent))
        return;
    px_buffer_comma(text);
    px_buffer_printf(text, "%s %s %%", what, px_fixed(percent, 1).text);
}

void px_say_time_split(px_buffer *text, const px_section *section) {
    px_slice split = px_section_rows(section, &PX_TIME_SPLIT.schema),
             balance = px_section_rows(section, &PX_BALANCE.schema);
    double mpi = first_of(split, PX_TIME_SPLIT.mpi), waits = first_of(split, PX_TIME_SPLIT.thread_waits);
    bool among_others =
        first_of(balance, PX_BALANCE.processes) > 1 || *px_get_attribute(section->report, "holds");
    say_percent(text,
                isnan(mpi) && among_others                                  ? "computation and any MPI"
                : isnan(waits) && first_of(balance, PX_BALANCE.threads) > 1 ? "computation and thread waits"
                                                                            : "computation",
                first_of(split, PX_TIME_SPLIT.computation));
    say_percent(text, "MPI", mpi);
    say_percent(text, "thread waits", waits);
    say_percent(text, isnan(mpi) ? "uncounted" : "uncounted outside MPI",
                first_of(split, PX_TIME_SPLIT.uncounted));
}

void px_say_efficiencies(px_buffer *text, const px_section *section) {
    px_slice row = px_section_rows(section, &PX_EFFICIENCY.schema),
             balance = px_section_rows(section, &PX_BALANCE.schema);
    say_percent(text, "parallel efficiency", first_of(row, PX_EFFICIENCY.parallel_efficiency));
    say_percent(text, "load balance", first_of(row, PX_EFFICIENCY.load_balance));
    say_percent(text, "communication efficiency", first_of(row, PX_EFFICIENCY.communication_efficiency));
    if (text->length && first_of(row, PX_EFFICIENCY.estimated) > 0)
        px_buffer_put(text, " (estimates from samples)");
    if (text->length &&
        first_of(balance, PX_BALANCE.processes_entered) < first_of(balance, PX_BALANCE.processes))
        px_buffer_put(text, ", of the ranks that enter");
    /* Among equals, to name one would blame it. */
    if (!isnan(first_of(row, PX_EFFICIENCY.busiest_process)) &&
        first_of(row, PX_EFFICIENCY.load_balance) < 99.95)
        px_buffer_printf(text, "; rank %s works longest outside MPI, %s s against a mean of %s s",
                         px_fixed(first_of(row, PX_EFFICIENCY.busiest_process), 0).text,
                         px_rounded(first_of(row, PX_EFFICIENCY.busiest_seconds), 4).text,
                         px_rounded(first_of(row, PX_EFFICIENCY.useful_seconds), 4).text);
}

static void say_call(px_buffer *text, px_slice call, double ranks) {
    double calls = first_of(call, PX_MPI_CALLS.calls_per_rank),
           bytes = first_of(call, PX_MPI_CALLS.bytes_per_call),
           callers = first_of(call, PX_MPI_CALLS.callers);
    px_buffer_comma(text);
    px_buffer_printable(text, px_get_text(call.table, PX_MPI_CALLS.function, call.first));
    px_buffer_printf(text, " %s %% (%s call%s a rank", px_fixed(first_of(call, PX_MPI_CALLS.percent), 1).text,
                     px_rounded(calls, 3).text, calls == 1 ? "" : "s");
    if (bytes > 0)
        px_buffer_printf(text, " of %s B in and out", px_fixed(bytes, 0).text);
    if (callers < ranks)
        px_buffer_printf(text, ", all made by %s of the %s ranks", px_fixed(callers, 0).text,
                         px_fixed(ranks, 0).text);
    px_buffer_put(text, ")");
}

/* After the first, those that round to nothing are left out. */
void px_say_costliest_calls(px_buffer *text, const px_section *section) {
    px_slice calls = px_section_rows(section, &PX_MPI_CALLS.schema);
    double ranks = first_of(px_section_rows(section, &PX_BALANCE.schema), PX_BALANCE.processes_entered);
    for (size_t said = 0; said < MOST_CALLS && px_slice_size(calls); said++, calls.first++)
        if (said == 0 || first_of(calls, PX_MPI_CALLS.percent) >= 0.05)
            say_call(text, calls, ranks);
}

void px_say_loss(px_buffer *text, px_slice losses) {
    if (px_slice_size(losses))
        px_buffer_printf(text, "%sAt %s processes: %s", text->length ? " " : "",
                         px_fixed(first_of(losses, PX_LOSSES.processes), 0).text,
                         px_get_text(losses.table, PX_LOSSES.text, losses.first));
}
