/* What the files of one job hold, before anything is known of its CPU. */
#ifndef PX_JOB_H
#define PX_JOB_H

#include "formats/format.h"
#include "model/printed.h"

/* The files that one scan was given. They stay where they are, so runs may point to them. */
typedef struct px_files {
    px_source *sources;
    size_t count, capacity;
} px_files;

/* Every part is optional. A zeroed job is empty. */
typedef struct px_job {
    const px_format *format; /* of all its files */
    const char *cpu_hint;    /* the family of CPUs that the files point to; NULL if they do not tell */

    px_stored_run *runs;
    size_t run_count, run_capacity;
    px_printed *printed;      /* a text report */
    px_header printed_header; /* what stands above its tables; it has no columns */

    px_files *scans;
    size_t scan_count, scan_capacity;
    size_t file_count;
    uint64_t stored_bytes;
} px_job;

/* Scans a file of that format and adds what it holds. After a failure the job is as it was. In either case
 * the caller clears the source, which the job may have emptied. */
proffx_status px_job_add_file(px_job *job, const px_format *format, px_source *source, proffx_error *error);
/* Call once after the last file: it scans those of a format that gathers them. */
proffx_status px_job_finish(px_job *job, proffx_error *error);
void px_job_clear(px_job *job);

/* For a format's scan. `*run` is the job's, lies in `files`, is otherwise zeroed, and moves with the next
 * call. */
proffx_status px_job_add_run(px_job *job, const px_files *files, px_stored_run **run, proffx_error *error);
/* For whoever has taken a run out of its job. */
void px_stored_run_clear(px_stored_run *run);

/* For messages. The job has a file. */
static inline const char *px_job_first_file(const px_job *job) {
    return job->scans->sources->name;
}

#endif
