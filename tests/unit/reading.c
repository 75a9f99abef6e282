#include "reading.h"

#include "base/memory.h"
#include "formats/identify.h"
#include "formats/job.h"
#include "formats/list.h"

#include <string.h>

static proffx_status read_source(px_job *job, px_source *source, const px_read_options *options,
                                 px_rows **rows, proffx_error *error) {
    const px_format *format;
    PX_TRY(px_format_identify(px_formats, source, &format, error));
    PX_TRY(px_job_add_file(job, format, source, error));
    PX_TRY(px_job_finish(job, error));
    if (!job->printed)
        return format->read_rows(job->runs, options, rows, error);
    *rows = calloc(1, sizeof **rows);
    return *rows ? PROFFX_OK : px_no_memory(error);
}

proffx_status job_read(const char *bytes, size_t size, px_read_options options, px_rows **rows,
                       proffx_error *error) {
    px_source source;
    px_job job = {0};
    *rows = NULL;
    options.filter.columns = options.filter.columns ? options.filter.columns : UINT32_MAX;
    options.jobs = PX_MAX(options.jobs, 1);
    proffx_status status = px_source_from_memory(&source, "job.csv", bytes, size, error);
    if (status == PROFFX_OK)
        status = read_source(&job, &source, &options, rows, error);
    px_source_clear(&source);
    px_job_clear(&job);
    return status;
}

static bool same(const void *a, const void *b, size_t count, size_t size) {
    return count == 0 || (a && b ? memcmp(a, b, count * size) == 0 : a == b);
}

static bool same_strings(const px_strings *a, const px_strings *b) {
    bool equal = a->count == b->count;
    for (size_t i = 0; equal && i < a->count; i++)
        equal = strcmp(a->items[i].text, b->items[i].text) == 0;
    return equal;
}

bool job_rows_equal(const px_rows *a, const px_rows *b) {
    bool equal = px_rows_same_shape(a, b) && a->place_count == b->place_count &&
                 a->site_count == b->site_count && a->process_id_count == b->process_id_count &&
                 a->thread_id_count == b->thread_id_count && a->most_threads == b->most_threads;
    for (size_t i = 0; equal && i < PX_MAX_COLUMNS; i++)
        equal = same(a->columns[i], b->columns[i], a->count, sizeof(uint64_t));
    return equal && same(a->missing, b->missing, a->count, sizeof *a->missing) &&
           same(a->site, b->site, a->count, sizeof *a->site) &&
           same(a->places, b->places, a->place_count, sizeof *a->places) &&
           same(a->sites, b->sites, a->site_count, sizeof *a->sites) &&
           same(a->process_ids, b->process_ids, a->process_id_count, sizeof *a->process_ids) &&
           same(a->thread_ids, b->thread_ids, a->thread_id_count, sizeof *a->thread_ids) &&
           same_strings(&a->nodes, &b->nodes) && same_strings(&a->warnings.texts, &b->warnings.texts);
}
