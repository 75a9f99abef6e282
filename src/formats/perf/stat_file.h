/* The output of `perf stat`, as a block for each execution. */
#ifndef PX_PERF_STAT_FILE_H
#define PX_PERF_STAT_FILE_H

#include "base/strings.h"
#include "formats/perf/stat_line.h"
#include "io/lines.h"

/* One owner's count of one event, added over the intervals. */
typedef struct px_stat_cell {
    uint64_t count;
    uint32_t event, owner;
    uint32_t lines, interval; /* how many lines it has had, and the interval of the last */
    bool counted;             /* some line had a value */
    bool lost;                /* some line had none, though its owner ran */
} px_stat_cell;

/* An event that is listed twice, as in two groups, is two of these. */
typedef struct px_stat_event {
    const char *spelt;
    double least_percent;
} px_stat_event;

typedef struct px_stat_block {
    uint64_t line; /* where it starts */
    char date[40]; /* "" if unknown, like the next */
    char program[80];
    uint64_t elapsed_ns; /* by its last line or its last interval; 0 if unknown */
    px_stat_owner owner;
    bool wide; /* some part has several CPUs */
    bool repeated;
    uint32_t intervals;
    px_stat_event *events;
    uint64_t *ids; /* of the owners */
    px_stat_cell *cells;
    size_t event_count, owner_count, cell_count, event_capacity, owner_capacity, cell_capacity;
    px_strings spellings;
    px_map event_of, owner_of, cell_of;
} px_stat_block;

/* True if the output starts with this line. */
bool px_stat_probe(const char *line);

typedef proffx_status (*px_stat_visit)(void *context, const px_source *source, const px_stat_block *block,
                                       proffx_error *error);

/* Visits each block that has counts. Fails if there is none. */
proffx_status px_stat_read(const px_source *source, px_stat_visit visit, void *context, proffx_error *error);

#endif
