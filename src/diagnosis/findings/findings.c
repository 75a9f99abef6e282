#include "diagnosis/findings/findings.h"

#include <string.h>

const char *px_severity_of_noise(const px_checker *state) {
    const proffx_table *job = state->summary->job;
    bool beside_others = strcmp(px_region_at(job, 0).name, px_region_at(job, job->row_count - 1).name) != 0;
    return beside_others && strcmp(px_region_at(job, state->region).name, "all") == 0 ? "info" : "warning";
}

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
