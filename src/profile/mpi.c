#include "profile/mpi.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "model/mpi_builder.h"
#include "profile/outline.h"

#include <math.h>

bool px_mpi_is_sampled(const proffx_profile *profile) {
    const px_printed *printed = px_profile_printed(profile);
    if (!printed || !printed->sampled || isnan(printed->sample_ms))
        return false;
    const px_costs *costs = &printed->costs[PROFFX_BY_PROCEDURE];
    const px_cost_block *whole = px_costs_find(costs, PX_APPLICATION);
    return whole && whole->total.mpi != PX_NO_COUNT && !costs->of_costliest_thread;
}

bool px_has_mpi(const proffx_profile *profile, size_t execution) {
    return px_execution_at(profile, execution).header->has_mpi || px_mpi_is_sampled(profile);
}

uint32_t px_mpi_execution(const proffx_profile *profile) {
    for (uint32_t i = 0; i < px_execution_count(profile); i++)
        if (px_has_mpi(profile, i))
            return i;
    return PX_NONE;
}

const px_mpi *px_mpi_of_job(const proffx_profile *profile, const px_view *view, size_t execution) {
    const px_printed *printed = px_profile_printed(profile);
    return !printed ? view->mpi[execution] : printed->mpi_averages ? printed->mpi_averages : printed->mpi;
}

/* The first of a region's ranks that has no counters there, or NULL. A region left out has no rows to ask. */
static const px_mpi_rank *find_stray(const px_mpi *mpi, const px_region *region, const px_rows *rows) {
    const px_region *counted = px_rows_find_region(rows, region);
    const px_mpi_rank *rank = mpi->ranks + region->first, *end = rank + region->count;
    if (counted && counted->count == 0)
        return NULL;
    for (size_t i = 0; counted && i < counted->count && rank < end; i++)
        rank += rows->process[counted->first + i] == rank->process;
    return rank < end ? rank : NULL;
}

static proffx_status refuse_strays(const px_mpi *mpi, const px_rows *rows, const px_stored_run *input,
                                   proffx_error *error) {
    for (size_t i = 0; i < mpi->region_count; i++) {
        const px_region *region = &mpi->regions[i];
        const px_mpi_rank *stray = find_stray(mpi, region, rows);
        if (stray)
            return px_fail_at(error, PROFFX_ERROR_INPUT, input->sources->name, stray->line,
                              "process %u has MPI records in region '%.200s', but no counters there. %s",
                              stray->process, region->name, input->format->advice);
    }
    return PROFFX_OK;
}

typedef struct reading {
    const px_stored_run *input;
    px_read_options options;
    px_rows **rows; /* NULL for the records alone */
} reading;

static proffx_status read_part(void *context, size_t part, proffx_error *error) {
    const reading *work = context;
    const px_format *format = work->input->format;
    return part == 0 && work->rows ? format->read_rows(work->input, &work->options, work->rows, error)
                                   : format->read_mpi(work->input, work->options.mpi, error);
}

static proffx_status read_records(px_view *view, const proffx_profile *profile, size_t run, reading work,
                                  proffx_error *error) {
    work.input = &profile->runs[run].input;
    px_mpi_builder builder = {
        .file = work.input->sources->name, .keeps = view->mpi_wish.keeps, .context = view->mpi_wish.context};
    size_t parts = work.rows && !work.input->format->slow_to_parse ? 2 : 1;
    work.options.mpi = &builder;
    proffx_status status = px_parallel(profile->jobs, parts, read_part, &work, error);
    if (status == PROFFX_OK)
        status = px_mpi_finish(&builder, &view->owned_mpi[run], error);
    px_mpi_builder_clear(&builder);
    return status;
}

proffx_status px_view_read_run(px_view *view, const proffx_profile *profile, size_t run,
                               const px_read_options *options, px_rows **rows, proffx_error *error) {
    const px_stored_run *input = &profile->runs[run].input;
    return view->mpi_wish.runs[run] && !view->owned_mpi[run]
               ? read_records(view, profile, run, (reading){.options = *options, .rows = rows}, error)
               : input->format->read_rows(input, options, rows, error);
}

proffx_status px_view_load_mpi(px_view *view, const proffx_profile *profile, proffx_error *error) {
    for (size_t run = 0; run < profile->run_count; run++) {
        if (!view->mpi_wish.runs[run])
            continue;
        if (!view->owned_mpi[run])
            PX_TRY(read_records(view, profile, run, (reading){0}, error));
        view->mpi[run] = view->owned_mpi[run];
        PX_TRY(refuse_strays(view->mpi[run], view->rows[run], &profile->runs[run].input, error));
    }
    return PROFFX_OK;
}
