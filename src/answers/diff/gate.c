#include "answers/diff/gate.h"

#include "query/ask/query.h"

#include <math.h>

typedef enum outcome { PASSED, DOUBTFUL, CLOCKED, TRIPPED, LOST, SKIPPED, ADDED, OUTCOMES } outcome;

static outcome outcome_of(const px_diff *diff, const px_timing *timing) {
    const px_diff_row *row = &timing->row;
    if (row->change == PX_ONLY_NEW)
        return ADDED;
    if (isnan(px_saved(row)) || (row->change == PX_UNKNOWN_CHANGE && timing->unlike & PX_UNLIKE_RUNS))
        return diff->query->regions.count ? LOST : SKIPPED;
    if (row->seconds[PX_NEW] <= row->seconds[PX_BASE] * (1 + diff->query->slowdown / 100))
        return PASSED;
    return row->change == PX_SLOWER && !timing->by_chance        ? TRIPPED
           : timing->clock_ratio < 1 && row->change != PX_SLOWER ? CLOCKED
                                                                 : DOUBTFUL;
}

const char *px_gate_of(const px_diff *diff, const px_timing *timing) {
    static const char *const names[OUTCOMES] = {[PASSED] = "passed",
                                                [DOUBTFUL] = "passed",
                                                [CLOCKED] = "passed",
                                                [TRIPPED] = "tripped",
                                                [LOST] = "lost"};
    return diff->query->gated ? names[outcome_of(diff, timing)] : NULL;
}

void px_close_gate(const px_diff *diff, const px_timing *timings) {
    size_t counts[OUTCOMES] = {0};
    if (!diff->query->gated)
        return;
    for (size_t region = 0; region < diff->matching.count; region++)
        counts[outcome_of(diff, &timings[region])]++;
    bool compared = counts[PASSED] + counts[DOUBTFUL] + counts[CLOCKED] + counts[TRIPPED] > 0;
    px_table_set_text_attribute(diff->table, "gate",
                                counts[LOST] || !compared ? "incomplete"
                                : counts[TRIPPED]         ? "tripped"
                                                          : "passed");
    if (compared && counts[SKIPPED])
        px_table_warn(diff->table, PX_W_gate_skipped,
                      "the gate could not compare %zu of the base's regions; name those that "
                      "matter with -r, and losing one is an error",
                      counts[SKIPPED]);
    if (counts[CLOCKED])
        px_table_warn(
            diff->table, PX_W_gate_clock,
            "the gate passes %zu of %zu regions that are over the limit, since the lower clock can explain "
            "it; measure both at one clock",
            counts[CLOCKED], diff->matching.count);
    if (counts[DOUBTFUL])
        px_table_warn(diff->table, PX_W_gate_noise,
                      "the gate passes %zu of %zu regions that are over the limit, since noise could explain "
                      "it; more runs, or fewer regions (-r), would tell",
                      counts[DOUBTFUL], diff->matching.count);
}
