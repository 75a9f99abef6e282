/* One file of a recording, which has one for each process that loaded libproffx-mark. docs/recording.md gives
 * the format. */
#ifndef PX_RECORDING_FILE_H
#define PX_RECORDING_FILE_H

#include "formats/format.h"
#include "model/assemble.h"

enum { PX_RECORDING_TIME_COLUMN = 1, PX_RECORDING_FIRST_EVENT = 2, PX_RECORDING_ID_SIZE = 40 };

typedef enum {
    PX_RECORDING_NO_STATE,
    PX_RECORDING_LOADED,
    PX_RECORDING_STARTED,
    PX_RECORDING_FINISHED
} px_recording_state;

typedef struct px_recording_file {
    const px_source *source;
    char recording[PX_RECORDING_ID_SIZE], invocation[PX_RECORDING_ID_SIZE], host[72];
    int64_t rank, ranks; /* -1 if unknown */
    uint64_t pid, date;
    px_recording_state state;
    char cpu[32];                           /* whose events it has, or "" */
    uint64_t run;                           /* the standard run that it is of, or 0 */
    uint64_t cores, clock_khz, vector_bits; /* 0 if unknown */
    uint32_t group_count; /* the groups of events that took turns, each of which makes a run; at least 1 */
    px_strings events;    /* of one group */
    px_messages warnings;
    size_t row_count;
    uint32_t process; /* given by px_recording_choose; PX_NONE if the file is no part of the run */
} px_recording_file;

/* Where rows go, and what was noticed of each column on the way. */
typedef struct px_recording_sink {
    px_builder builder;
    px_core_layout layout;
    bool unbound;      /* some thread could move between CMGs */
    uint64_t *longest; /* for each of the builder's regions, a thread's time; the caller frees it */
    size_t region_count, region_capacity;
    uint32_t scaled, starved;           /* masks of the columns that were multiplexed, and that never ran */
    double least_share[PX_MAX_COLUMNS]; /* of the time for which a scaled column ran */
} px_recording_sink;

/* Verifies the whole file and fills `file`, which the caller clears even after a failure, for one group of
 * events. With a `sink`, the rows go there as those of `process`. */
proffx_status px_recording_read(const px_source *source, uint32_t group, px_recording_file *file,
                                px_recording_sink *sink, uint32_t process, proffx_error *error);
void px_recording_clear(px_recording_file *file);

#endif
