#include "query/measured.h"

#include "profile/outline.h"

#include <string.h>
#include <sys/stat.h>

/* A file that cannot be read again, such as a pipe, counts as having none: a second copy does no harm. */
static proffx_status find_mpi_records(const char *path, bool *found, proffx_error *error) {
    struct stat file;
    proffx_table *types = NULL;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode))
        return PROFFX_OK;
    proffx_status status = proffx_records(path, NULL, &types, NULL);
    for (size_t row = 0; types && row < proffx_table_row_count(types); row++)
        *found |= strcmp(proffx_table_string(types, 0, row), "FAPP-mpi-cost") == 0;
    proffx_table_free(types);
    return status == PROFFX_ERROR_MEMORY ? px_no_memory(error) : PROFFX_OK;
}

static proffx_status verify_runs(const proffx_profile *profile, px_job_shape *shape, proffx_table *plan,
                                 proffx_error *error) {
    static const px_filter no_counts[PX_MAX_RUNS];
    px_view view = {0};
    proffx_status status = px_view_stream(&view, profile, no_counts, error);
    if (status == PROFFX_OK) {
        px_outline first = px_outline_at(profile, &view, 0);
        *shape = (px_job_shape){first.node_count, first.process_count, first.most_threads};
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
        PX_TRY(verify_runs(profile, &measured->shape, plan, error));
    for (size_t i = 0; i < profile->run_count && !measured->has_mpi_records; i++)
        PX_TRY(find_mpi_records(px_execution_at(profile, i).file, &measured->has_mpi_records, error));
    return PROFFX_OK;
}
