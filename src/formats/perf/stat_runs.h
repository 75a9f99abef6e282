/* Turns the blocks of `perf stat` into runs. */
#ifndef PX_PERF_STAT_RUNS_H
#define PX_PERF_STAT_RUNS_H

#include "formats/job.h"
#include "formats/perf/stat_file.h"
#include "model/builder.h"

enum { PX_STAT_TIME_COLUMN = 1 };

typedef struct px_stat_row {
    uint32_t process;
    uint64_t id; /* of its owner */
    px_values values;
} px_stat_row;

/* A run's `details`. The rows of a process follow each other, in the order of their ids. */
typedef struct px_stat_run {
    px_stat_owner owner; /* PX_STAT_ALL for sums */
    bool ranked;         /* its files' names give ranks */
    size_t count, capacity;
    px_stat_row rows[];
} px_stat_run;

/* Adds the block's events as one run or, where they are too many or come in groups, as several. The file of a
 * rank joins the run that has the same events. */
proffx_status px_stat_add_block(px_job *job, const px_source *source, const px_stat_block *block,
                                proffx_error *error);

#endif
