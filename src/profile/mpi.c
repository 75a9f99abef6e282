#include "profile/mpi.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "model/mpi_builder.h"
#include "model/mpi_losses.h"
#include "model/mpi_witness.h"
#include "profile/outline.h"

#include <math.h>

bool px_mpi_is_sampled(const proffx_profile *profile) {
    const px_printed *printed = px_profile_printed(profile);
    if (!printed || !printed->sampled || isnan(printed->samples.sample_ms))
        return false;
    const px_costs *costs = &printed->samples.costs[PROFFX_BY_PROCEDURE];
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

/* The witness of a run is the first other one that has records. `check` hears them all. */
static bool is_witness(const px_view *view, const proffx_profile *profile, size_t run, size_t of) {
    if (run == of || !view->mpi_wish.runs[of] || !px_has_mpi(profile, run))
        return false;
    for (size_t i = 0; i < run && !view->accepts_mismatch; i++)
        if (i != of && px_has_mpi(profile, i))
            return false;
    return true;
}

static bool is_wanted(const px_view *view, const proffx_profile *profile, size_t run) {
    for (size_t of = 0; of < profile->run_count; of++)
        if (is_witness(view, profile, run, of))
            return true;
    return view->mpi_wish.runs[run];
}

static bool has_witness(const px_view *view, const proffx_profile *profile, size_t of) {
    for (size_t run = 0; run < profile->run_count; run++)
        if (is_witness(view, profile, run, of))
            return true;
    return false;
}

typedef struct reading {
    const px_stored_run *input;
    px_read_options options;
    px_mpi_builder *builder;
    px_rows **rows; /* NULL for the records alone */
    bool digests;   /* the pass over the rows is to give the digest */
    bool skims;     /* and no more than that is wanted */
} reading;

static proffx_status read_part(void *context, size_t part, proffx_error *error) {
    const reading *work = context;
    const px_format *format = work->input->format;
    return part == 0 && work->rows ? format->read_rows(work->input, &work->options, work->rows, error)
                                   : format->read_mpi(work->input, work->builder, error);
}

static proffx_status read_records(px_view *view, const proffx_profile *profile, size_t run, reading work,
                                  proffx_error *error) {
    work.input = &profile->runs[run].input;
    px_mpi_builder builder = {.file = work.input->sources->name,
                              .keeps = view->mpi_wish.runs[run] ? view->mpi_wish.keeps : NULL,
                              .context = view->mpi_wish.context};
    bool at_once = work.input->format->slow_to_parse;
    work.builder = &builder;
    work.options.mpi = at_once || work.digests ? &builder : NULL;
    proffx_status status =
        px_parallel(profile->jobs, work.rows && !at_once && !work.skims ? 2 : 1, read_part, &work, error);
    builder.mpi.skimmed = work.skims && !at_once;
    if (status == PROFFX_OK)
        status = px_mpi_finish(&builder, &view->owned_mpi[run], error);
    px_mpi_builder_clear(&builder);
    return status;
}

proffx_status px_view_read_run(px_view *view, const proffx_profile *profile, size_t run,
                               const px_read_options *options, px_rows **rows, proffx_error *error) {
    const px_stored_run *input = &profile->runs[run].input;
    bool wished = view->mpi_wish.runs[run];
    reading work = {.options = *options,
                    .rows = rows,
                    .digests = !wished || has_witness(view, profile, run),
                    .skims = !wished};
    return is_wanted(view, profile, run) && !view->owned_mpi[run]
               ? read_records(view, profile, run, work, error)
               : input->format->read_rows(input, options, rows, error);
}

/* For a run whose rows the view did not read itself. They are read for the digest, and only if that is
 * needed. */
static proffx_status catch_up(px_view *view, const proffx_profile *profile, size_t run, proffx_error *error) {
    if (view->mpi_wish.runs[run] && (profile->format->slow_to_parse || !has_witness(view, profile, run)))
        return read_records(view, profile, run, (reading){0}, error);
    px_rows *rows = NULL;
    px_read_options options = {.jobs = profile->jobs, .keep_mismatch = true};
    proffx_status status = px_view_read_run(view, profile, run, &options, &rows, error);
    px_rows_free(rows);
    return status;
}

static proffx_status refuse_losses(px_mpi_file file, const px_rows *rows, proffx_error *error) {
    px_mpi_roster roster = {file.name, px_rows_find_region(rows, &(px_region){.name = "all"}),
                            rows->process_ids, rows->process_count};
    return px_mpi_refuse_losses(file.mpi, &roster, error);
}

static px_mpi_file file_at(const px_view *view, const proffx_profile *profile, size_t run) {
    return (px_mpi_file){view->owned_mpi[run], profile->runs[run].input.sources->name};
}

/* `check` makes a finding of ranks that have lost all their records. */
static bool is_left_to_check(const px_view *view, const proffx_profile *profile, size_t run) {
    size_t started =
        view->accepts_mismatch && run == px_mpi_execution(profile) ? px_mpi_count_started(view->mpi[run]) : 0;
    return started && started < view->rows[run]->process_count;
}

/* Its times still count, so the records are not refused. */
static bool warn_of_bins(px_view *view, px_mpi_file file) {
    for (size_t i = 0; i < file.mpi->sum_count; i++)
        if (file.mpi->sums[i].unbinned_line)
            return px_warn(&view->warnings, PX_W_mpi_bins_mismatch,
                           "%s:%llu: the size bins of %.100s do not add up to its calls, so one of "
                           "them is wrong; write the file again with fapppx",
                           file.name, (unsigned long long)file.mpi->sums[i].unbinned_line,
                           file.mpi->functions.items[file.mpi->sums[i].function].text);
    return true;
}

/* Of a witness that only `check` has an interest in. */
static proffx_status examine(px_view *view, const proffx_profile *profile, size_t run, size_t of,
                             proffx_error *error) {
    px_mpi_file file = file_at(view, profile, run);
    if (view->rows[run])
        PX_TRY(refuse_losses(file, view->rows[run], error));
    if (!warn_of_bins(view, file))
        return px_no_memory(error);
    return px_mpi_refuse_absences(file, file_at(view, profile, of), error);
}

static void forget(px_view *view, size_t run) {
    if (view->mpi_wish.runs[run])
        return;
    px_mpi_free(view->owned_mpi[run]);
    view->owned_mpi[run] = NULL;
}

/* Most runs have the same calls, which their digests show without reading them. */
static proffx_status hear(px_view *view, const proffx_profile *profile, size_t run, size_t of,
                          proffx_error *error) {
    if (!view->owned_mpi[run])
        PX_TRY(catch_up(view, profile, run, error));
    if (view->mpi[of]->digest && view->mpi[of]->digest == view->owned_mpi[run]->digest)
        return PROFFX_OK;
    if (view->owned_mpi[run]->skimmed) {
        forget(view, run);
        PX_TRY(read_records(view, profile, run, (reading){0}, error));
    }
    PX_TRY(px_mpi_refuse_absences(file_at(view, profile, of), file_at(view, profile, run), error));
    if (view->accepts_mismatch)
        PX_TRY(examine(view, profile, run, of, error));
    forget(view, run);
    return PROFFX_OK;
}

static proffx_status verify(px_view *view, const proffx_profile *profile, size_t of, proffx_error *error) {
    const px_rows *rows = view->rows[of];
    PX_TRY(refuse_strays(view->mpi[of], rows, &profile->runs[of].input, error));
    if (is_left_to_check(view, profile, of))
        return PROFFX_OK;
    PX_TRY(refuse_losses(file_at(view, profile, of), rows, error));
    for (size_t run = 0; run < profile->run_count; run++)
        if (is_witness(view, profile, run, of))
            PX_TRY(hear(view, profile, run, of, error));
    return view->accepts_mismatch || warn_of_bins(view, file_at(view, profile, of)) ? PROFFX_OK
                                                                                    : px_no_memory(error);
}

proffx_status px_view_load_mpi(px_view *view, const proffx_profile *profile, proffx_error *error) {
    for (size_t run = 0; run < profile->run_count; run++) {
        if (!view->mpi_wish.runs[run])
            continue;
        if (!view->owned_mpi[run])
            PX_TRY(catch_up(view, profile, run, error));
        view->mpi[run] = view->owned_mpi[run];
        PX_TRY(verify(view, profile, run, error));
    }
    return PROFFX_OK;
}
