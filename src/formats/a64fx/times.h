/* A file with MPI records but no counters, as from fapppx -Inocpupa, is read as a report of times. */
#ifndef PX_A64FX_TIMES_H
#define PX_A64FX_TIMES_H

#include "formats/job.h"

/* Turns the job's only run, whose header is read, into a report. */
proffx_status px_a64fx_read_without_counters(px_job *job, proffx_error *error);

#endif
