#include "diagnosis/findings/findings.h"

void px_add_finding(const px_checker *state, const char *severity, const char *kind, uint32_t process,
                    uint32_t run) {
    if (state->region == PX_NO_REGION)
        px_add_row(state->table);
    else
        px_add_region_row(state->table, state->summary->job, state->region);
    px_set_text(state->table, PX_FINDINGS.severity, severity);
    px_set_text(state->table, PX_FINDINGS.kind, kind);
    px_set_id(state->table, PX_FINDINGS.process, process);
    px_set_id(state->table, PX_FINDINGS.run, run == PX_NONE ? PX_NONE : state->summary->runs[run].number);
}
