#include "summary/survey.h"

#include "base/memory.h"
#include "profile/outline.h"
#include "query/bind/needs.h"
#include "query/evaluate/outputs.h"

#include <math.h>
#include <string.h>

static const char *keep_buffer(px_summary *summary, px_buffer *text) {
    const char *kept = text->length ? px_summary_keep(summary, px_buffer_text(text)) : NULL;
    summary->about->failed |= text->failed;
    px_buffer_clear(text);
    return kept;
}

static const char *name_files(px_summary *summary, const proffx_profile *profile, uint32_t runs) {
    px_buffer text = {0};
    px_name_run_files(profile, runs, &text);
    return keep_buffer(summary, &text);
}

static void append(px_summary *summary, px_metrics *list, px_metric metric) {
    if (PX_RESERVE(list->items, list->capacity, list->count + 1))
        list->items[list->count++] = metric;
    else
        summary->about->failed = true;
}

static px_metric copy_metric(px_summary *summary, const px_symbol *symbol, uint32_t runs) {
    return (px_metric){px_summary_keep(summary, symbol->name),
                       px_summary_keep(summary, symbol->unit),
                       px_summary_keep(summary, symbol->group),
                       px_summary_keep(summary, symbol->description),
                       symbol->traits,
                       runs,
                       0};
}

/* Adds the bucket if the files give it, and else the standard runs that it draws on to `*wanted`. */
static proffx_status try_bucket(px_summary *summary, px_binder *binder, const px_symbol *symbol,
                                px_metrics *buckets, uint32_t *wanted, proffx_error *error) {
    px_output output;
    uint32_t runs = 0;
    px_string name = {(char *)symbol->name, strlen(symbol->name)};
    proffx_status status = px_bind(binder, symbol->name, PROFFX_UNIT_PERCENT, &output, NULL);
    if (status == PROFFX_ERROR_MEMORY || px_needed_runs(binder, &(px_strings){.items = &name, .count = 1},
                                                        true, &runs, NULL) == PROFFX_ERROR_MEMORY)
        return px_no_memory(error);
    if (status == PROFFX_OK)
        append(summary, buckets, copy_metric(summary, symbol, runs));
    else
        *wanted |= runs;
    return PROFFX_OK;
}

static proffx_status find_buckets(px_summary *summary, px_binder *binder, px_bucket_set set,
                                  px_metrics *buckets, uint32_t *wanted, proffx_error *error) {
    const px_catalog *catalog = &binder->profile->catalog;
    size_t listed = 0;
    for (size_t i = 0; i < catalog->count; i++)
        if (catalog->symbols[i].traits.bucket_of & set && listed++ < PX_MOST_BUCKETS)
            PX_TRY(try_bucket(summary, binder, &catalog->symbols[i], buckets, wanted, error));
    buckets->complete = listed && buckets->count == listed;
    return PROFFX_OK;
}

static void find_shares(px_summary *summary, const px_catalog *catalog, bool firm_only) {
    for (size_t i = 0; i < summary->fine.count; i++)
        append(summary, &summary->shares, summary->fine.items[i]);
    for (size_t i = 0; !summary->fine.complete && i < summary->coarse.count; i++)
        if (!(summary->coarse.items[i].traits.bucket_of & PX_FINE))
            append(summary, &summary->shares, summary->coarse.items[i]);
    for (size_t i = 0; i < catalog->count; i++)
        if (catalog->symbols[i].traits.bounded && !(firm_only && catalog->symbols[i].traits.loose))
            append(summary, &summary->shares, copy_metric(summary, &catalog->symbols[i], 0));
}

static bool is_asked(const px_summary_request *request, const px_symbol *symbol) {
    return symbol->kind == PX_METRIC && !symbol->traits.hidden && !symbol->from_user &&
           (request->every_metric || (request->figures && px_strings_find(request->figures, symbol->name,
                                                                          strlen(symbol->name)) != PX_NONE));
}

static proffx_status note_missing_runs(px_summary *summary, const px_binder *binder, uint32_t missing,
                                       proffx_error *error) {
    for (uint32_t runs = missing; runs; runs &= runs - 1)
        summary->missing_file[__builtin_ctz(runs)] = name_files(summary, binder->profile, runs & -runs);
    for (size_t i = 0; missing && i < summary->asked.count; i++) {
        px_metric *metric = &summary->asked.items[i];
        if (px_needed_runs_of(binder, metric->name, &metric->wanted, NULL) == PROFFX_ERROR_MEMORY)
            return px_no_memory(error);
        metric->wanted &= missing;
    }
    return summary->about->failed ? px_no_memory(error) : PROFFX_OK;
}

static proffx_status find_metrics(px_summary *summary, px_binder *binder, const px_summary_request *request,
                                  proffx_error *error) {
    const proffx_profile *profile = binder->profile;
    uint32_t for_fine = 0, for_coarse = 0,
             missing = summary->reported ? 0 : px_standard_runs_missing(profile);
    PX_TRY(find_buckets(summary, binder, PX_FINE, &summary->fine, &for_fine, error));
    PX_TRY(find_buckets(summary, binder, PX_COARSE, &summary->coarse, &for_coarse, error));
    summary->missing_files = name_files(summary, profile, missing);
    summary->lacking_runs = missing & for_fine;
    summary->lacking_files = name_files(summary, profile, summary->lacking_runs);
    find_shares(summary, &profile->catalog, request->firm_shares_only);
    for (size_t i = 0; i < profile->catalog.count; i++)
        if (is_asked(request, &profile->catalog.symbols[i]))
            append(summary, &summary->asked, copy_metric(summary, &profile->catalog.symbols[i], 0));
    return note_missing_runs(summary, binder, missing, error);
}

static const char *name_job(px_summary *summary, const proffx_profile *profile) {
    px_execution first = px_execution_at(profile, 0);
    const char *file = first.file, *slash = strrchr(file, '/');
    /* A workbook holds all its runs. */
    bool several = first.file_count > 1 ||
                   strcmp(px_execution_at(profile, px_execution_count(profile) - 1).file, file) != 0;
    px_buffer name = {0};
    px_buffer_add(&name, file, several && slash ? (size_t)(slash - file) : strlen(file));
    return keep_buffer(summary, &name);
}

proffx_status px_survey_profile(px_summary *summary, px_binder *binder, const px_summary_request *request,
                                proffx_error *error) {
    const proffx_profile *profile = binder->profile;
    if (px_execution_count(profile) == 0)
        return px_fail(error, PROFFX_ERROR_NO_PROFILE, "this needs the files of a profile, not only a CPU");
    const char *measured = px_execution_at(profile, 0).header->measured_time;
    summary->name = name_job(summary, profile);
    summary->measured = measured ? px_summary_keep(summary, measured) : NULL;
    summary->format = (profile->format->form_of ? profile->format->form_of : profile->format)->name;
    summary->form = profile->format->name;
    summary->extent = profile->format->extent;
    summary->family = px_summary_keep(summary, profile->catalog.family.name);
    summary->named_cpu = profile->named_cpu ? px_summary_keep(summary, profile->named_cpu) : NULL;
    summary->summed = px_adds_threads(profile);
    summary->reported = px_profile_printed(profile) != NULL;
    summary->slowest_hz = 1e6 * px_family_slowest_clock(&profile->catalog.family);
    summary->limits = px_rulebook_limits(request->rules, profile->catalog.family.name);
    summary->runs = px_array(profile->run_count, sizeof *summary->runs);
    if (!summary->runs)
        return px_no_memory(error);
    summary->run_count = profile->run_count;
    for (size_t i = 0; i < profile->run_count; i++)
        summary->runs[i] =
            (px_summary_run){.number = profile->runs[i].number,
                             .standard = profile->runs[i].standard,
                             .file = px_summary_keep(summary, px_execution_at(profile, i).file)};
    return find_metrics(summary, binder, request, error);
}

/* An event that no thread has was not offered, which is no fault of the region. */
static px_gap find_gap(const px_rows *rows, const px_region *region, int time_column) {
    px_gap gap = {.threads = region->count};
    uint32_t everywhere = ~(1u << PX_MAX(time_column, 0));
    for (size_t row = region->first; row < (size_t)region->first + region->count; row++)
        everywhere &= rows->missing[row];
    for (size_t row = region->first; row < (size_t)region->first + region->count; row++) {
        if (rows->missing[row] & ~everywhere && gap.lacking++ == 0) {
            gap.process = rows->process[row];
            gap.thread = rows->thread[row];
        }
    }
    return gap;
}

static void note_gaps(px_summary *summary, const proffx_profile *profile, const px_view *view, size_t row) {
    px_region like = px_region_at(summary->job, row);
    for (uint32_t run = 0; run < summary->run_count; run++) {
        const px_region *region =
            view->rows[run]->missing ? px_rows_find_region(view->rows[run], &like) : NULL;
        px_gap gap = region ? find_gap(view->rows[run], region, profile->runs[run].input.header.time_column)
                            : (px_gap){0};
        gap.region = row;
        gap.run = run;
        if (gap.lacking && PX_RESERVE(summary->gaps, summary->gap_capacity, summary->gap_count + 1))
            summary->gaps[summary->gap_count++] = gap;
        else if (gap.lacking)
            summary->about->failed = true;
    }
}

static void note_mismatch(px_summary *summary, px_summary_run *run, const px_rows *rows) {
    if (rows->mismatch.code == PROFFX_OK)
        return;
    run->mismatch = px_summary_keep(summary, rows->mismatch.message);
    run->mismatch_region = rows->regions[rows->mismatch_region];
    run->mismatch_region.name = px_summary_keep(summary, run->mismatch_region.name);
    run->mismatch_process = rows->mismatch_process;
}

static void note_placement(px_placement *placement, const px_rows *first, const px_rows *rows) {
    size_t moved = rows == first ? 0 : px_count_moved_threads(first, rows);
    *placement = (px_placement){first->place_count, first->site_count, PX_MAX(placement->most_moved, moved),
                                PX_MAX(placement->most_on_shared_cores, rows->shared_cores),
                                PX_MAX(placement->most_shared_cmgs, rows->shared_sites)};
}

/* Over the regions of the job itself, not of its spawns. */
static double largest_figure(const px_summary *summary, const char *name) {
    double most = 0;
    for (size_t row = 0; row < summary->job->row_count; row++)
        if (px_region_at(summary->job, row).spawn == 0)
            most = fmax(most, px_cell(summary->job, name, row));
    return most;
}

static void note_size(px_summary *summary, const proffx_profile *profile, px_outline first) {
    double threads = summary->reported ? 0 : largest_figure(summary, "threads");
    summary->process_count =
        fmax((double)PX_MAX(first.process_count, px_execution_at(profile, 0).declared_processes),
             largest_figure(summary, "processes"));
    summary->listed_processes =
        summary->reported ? px_profile_printed(profile)->printed_processes : first.process_count;
    summary->threads.marked_singly = profile->format->marks_threads_singly;
    summary->most_threads = first.most_threads;
    /* Ranks can have different numbers of threads. */
    summary->mean_threads = threads > 0 && first.process_count ? threads / (double)first.process_count
                                                               : (double)PX_MAX(first.most_threads, 1);
}

void px_survey_rows(px_summary *summary, const proffx_profile *profile, const px_view *view) {
    px_describe_job(profile, view, summary->about);
    px_table_warn_all(summary->about, &view->warnings);
    if (view->unlike)
        summary->unlike = px_summary_keep(summary, view->warnings.items[view->unlike - 1].text);
    note_size(summary, profile, px_outline_at(profile, view, 0));
    for (size_t run = 0; run < summary->run_count; run++) {
        summary->runs[run].older = view->older[run];
        summary->process_count = fmax(summary->process_count, (double)view->rows[run]->launched_processes);
        note_mismatch(summary, &summary->runs[run], view->rows[run]);
        note_placement(&summary->placement, view->rows[0], view->rows[run]);
    }
    for (size_t row = 0; row < summary->job->row_count; row++)
        note_gaps(summary, profile, view, row);
}
