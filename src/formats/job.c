#include "formats/job.h"

#include "base/memory.h"

#include <string.h>

static proffx_status reserve_runs(px_job *job, size_t more, const char *file, proffx_error *error) {
    if (job->run_count + more > PX_MAX_RUNS)
        return px_fail_at(error, PROFFX_ERROR_LIMIT, file, 0,
                          "more runs than the limit of %d; name the files of one job", PX_MAX_RUNS);
    return PX_RESERVE(job->runs, job->run_capacity, job->run_count + more) ? PROFFX_OK : px_no_memory(error);
}

proffx_status px_job_add_run(px_job *job, const px_files *files, px_stored_run **run, proffx_error *error) {
    PX_TRY(reserve_runs(job, 1, files->sources->name, error));
    *run = &job->runs[job->run_count++];
    **run = (px_stored_run){.format = job->format, .sources = files->sources, .source_count = files->count};
    return PROFFX_OK;
}

void px_stored_run_clear(px_stored_run *run) {
    px_header_clear(&run->header);
    free(run->details);
    *run = (px_stored_run){0};
}

/* Moves the source to the end of the last scan's files. */
static proffx_status append_file(px_job *job, px_source *source, proffx_error *error) {
    px_files *files = &job->scans[job->scan_count - 1];
    if (!PX_RESERVE(files->sources, files->capacity, files->count + 1))
        return px_no_memory(error);
    job->file_count++;
    job->stored_bytes += source->size;
    files->sources[files->count++] = *source;
    *source = (px_source){0};
    return PROFFX_OK;
}

static proffx_status start_job(px_job *job, px_source *source, proffx_error *error) {
    if (!PX_RESERVE(job->scans, job->scan_capacity, 1))
        return px_no_memory(error);
    job->scans[job->scan_count++] = (px_files){0};
    PX_TRY(append_file(job, source, error));
    return job->format->gathers ? PROFFX_OK : job->format->scan(job, job->scans, error);
}

#define NEVER_MERGED ": files of different jobs are never merged; name one job's files"

static proffx_status check_one_job(const px_job *job, const px_job *more, proffx_error *error) {
    const char *first = px_job_first_file(job), *second = px_job_first_file(more);
    if (job->format != more->format)
        return px_fail(error, PROFFX_ERROR_INPUT, "%s is %s but %s is %s" NEVER_MERGED, first,
                       job->format->name, second, more->format->name);
    if (job->printed && more->printed)
        return px_fail(
            error, PROFFX_ERROR_INPUT,
            "%s and %s are separate reports, which are never merged; name one, or compare them with "
            "'proffx compare'",
            first, second);
    if (job->cpu_hint && more->cpu_hint && strcmp(job->cpu_hint, more->cpu_hint) != 0)
        return px_fail(error, PROFFX_ERROR_INPUT, "%s and %s come from different CPUs" NEVER_MERGED, first,
                       second);
    return PROFFX_OK;
}

/* The job has room for them. */
static void move_parts(px_job *job, px_job *more) {
    job->format = more->format;
    job->cpu_hint = job->cpu_hint ? job->cpu_hint : more->cpu_hint;
    for (size_t i = 0; i < more->run_count; i++)
        job->runs[job->run_count++] = more->runs[i];
    if (more->printed) {
        job->printed = more->printed;
        job->printed_header = more->printed_header;
        more->printed = NULL;
        more->printed_header = (px_header){0};
    }
    job->scans[job->scan_count++] = *more->scans;
    job->file_count += more->file_count;
    job->stored_bytes += more->stored_bytes;
    more->run_count = more->scan_count = 0;
}

static proffx_status join(px_job *job, px_job *more, proffx_error *error) {
    if (job->format)
        PX_TRY(check_one_job(job, more, error));
    PX_TRY(reserve_runs(job, more->run_count, px_job_first_file(more), error));
    if (!PX_RESERVE(job->scans, job->scan_capacity, job->scan_count + 1))
        return px_no_memory(error);
    move_parts(job, more);
    return PROFFX_OK;
}

proffx_status px_job_add_file(px_job *job, const px_format *format, px_source *source, proffx_error *error) {
    if (format->gathers && job->format == format)
        return append_file(job, source, error);
    /* A job of its own at first, so that a scan which fails half-way leaves nothing behind. */
    px_job more = {.format = format};
    proffx_status status = start_job(&more, source, error);
    if (status == PROFFX_OK)
        status = join(job, &more, error);
    px_job_clear(&more);
    return status;
}

proffx_status px_job_finish(px_job *job, proffx_error *error) {
    return job->format && job->format->gathers ? job->format->scan(job, job->scans, error) : PROFFX_OK;
}

static void clear_files(px_files *files) {
    for (size_t i = 0; i < files->count; i++)
        px_source_clear(&files->sources[i]);
    free(files->sources);
}

void px_job_clear(px_job *job) {
    for (size_t i = 0; i < job->run_count; i++)
        px_stored_run_clear(&job->runs[i]);
    for (size_t i = 0; i < job->scan_count; i++)
        clear_files(&job->scans[i]);
    px_printed_free(job->printed);
    px_header_clear(&job->printed_header);
    free(job->runs);
    free(job->scans);
    *job = (px_job){0};
}
