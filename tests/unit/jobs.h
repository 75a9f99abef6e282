/* Synthetic jobs for the unit tests. A failure abandons the case. */
#ifndef JOBS_H
#define JOBS_H

#include "reading.h"
#include "synth.h"
#include "unit.h"

struct synth_options job_of(enum synth_cpu cpu, uint32_t ranks, uint32_t threads, uint32_t regions);
/* Any CPU and layout, a few ranks, and numbers of every length. */
struct synth_options job_at_random(void);

/* The file of one run. The caller clears it. */
px_buffer job_text(const struct synth_options *job, uint32_t run);
px_buffer job_gzip(const px_buffer *text);
/* Writes the job into a new folder. */
const char *job_folder(const struct synth_options *job);
proffx_profile *job_open(const char *path, unsigned jobs);

/* Frees the table and gives it as JSON, for proffx_string_free. */
char *job_json(proffx_table *table);

#endif
