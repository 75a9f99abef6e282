/* The files of `proffx record`, one for each process that loaded libproffx-mark; docs/recording.md gives the
 * format. recorded_file.c reads one, recorded_job.c decides which make the run, and recorded.c joins them. */
#ifndef PX_RECORDED_H
#define PX_RECORDED_H

#include "model/builder.h"
#include "read/formats.h"

enum { PX_RECORDED_TIME_COLUMN = 1, PX_RECORDED_FIRST_EVENT = 2, PX_RECORDED_ID_SIZE = 40 };

typedef enum {
    PX_RECORDED_NO_STATE,
    PX_RECORDED_LOADED,
    PX_RECORDED_STARTED,
    PX_RECORDED_FINISHED
} px_recorded_state;

typedef struct px_recorded_file {
    const px_source *source;
    char recording[PX_RECORDED_ID_SIZE], invocation[PX_RECORDED_ID_SIZE], host[72];
    int64_t rank, ranks; /* -1 if unknown */
    uint64_t pid, date;
    px_recorded_state state;
    px_strings events, warnings;
    size_t row_count;
    uint32_t process; /* given by px_recorded_choose; PX_NONE if the file is no part of the run */
} px_recorded_file;

/* Where rows go, and what was noticed of each column on the way. */
typedef struct px_recorded_sink {
    px_builder builder;
    uint32_t scaled, starved;           /* masks of the columns that were multiplexed, and that never ran */
    double least_share[PX_MAX_COLUMNS]; /* of the time for which a scaled column ran */
} px_recorded_sink;

/* Verifies the whole file and fills `file`, which the caller clears even after a failure. With a `sink`, the
 * rows go there as those of `process`. */
proffx_status px_recorded_read(const px_source *source, px_recorded_file *file, px_recorded_sink *sink,
                               uint32_t process, proffx_error *error);
void px_recorded_clear(px_recorded_file *file);

/* Sorts the files and gives each its `process`. Adds their warnings to `warnings`, and says there who died,
 * is lacking or is left out. Fails if the files do not belong together or hold no row. */
proffx_status px_recorded_choose(px_recorded_file *files, size_t count, px_strings *warnings,
                                 proffx_error *error);

#endif
