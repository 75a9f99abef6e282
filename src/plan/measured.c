#include "plan/measured.h"

#include "profile/outline.h"

static proffx_status verify_runs(const proffx_profile *profile, px_measured *measured, proffx_table *plan,
                                 proffx_error *error) {
    static const px_filter no_counts[PX_MAX_RUNS];
    px_job_shape *shape = &measured->shape;
    px_view view = {0};
    proffx_status status = px_view_stream(&view, profile, no_counts, error);
    if (status == PROFFX_OK) {
        px_outline first = px_outline_at(profile, &view, 0);
        *shape = (px_job_shape){first.node_count, first.process_count,
                                px_adds_threads(profile) ? 0 : first.most_threads};
        measured->spans_cmgs = first.site_count > first.process_count;
        uint64_t declared = px_execution_at(profile, 0).declared_processes;
        if (declared > shape->processes) /* the ranks that are missing may have had further nodes */
            *shape = (px_job_shape){0, (size_t)declared, shape->threads};
        px_table_warn_all(plan, &view.warnings);
    }
    px_view_clear(&view);
    return status;
}

proffx_status px_find_measured(const proffx_profile *profile, px_measured *measured, proffx_table *plan,
                               proffx_error *error) {
    const px_printed *printed = px_profile_printed(profile);
    *measured = (px_measured){.has_samples = printed && printed->sampled};
    if (profile->run_count)
        PX_TRY(verify_runs(profile, measured, plan, error));
    for (size_t i = 0; i < profile->run_count; i++)
        measured->has_mpi_records |= px_execution_at(profile, i).header->has_mpi;
    return PROFFX_OK;
}
