/* What the parts of the reader of fapp's XML share. One tree of elements serves three passes, and each passes
 * over what it does not need. */
#ifndef PX_FAPP_READER_H
#define PX_FAPP_READER_H

#include "formats/xml/environment.h"
#include "model/mpi_builder.h"
#include "model/printed_ranks.h"

typedef enum px_fapp_pass { PX_FAPP_HEADER, PX_FAPP_ROWS, PX_FAPP_MPI } px_fapp_pass;

typedef struct px_fapp_reader {
    px_environment environment; /* its builder takes the rows too */
    px_fapp_pass pass;
    px_buffer region;
    int64_t region_number;

    /* The header is whole once all three hold. */
    bool knows_environment, knows_events, knows_mpi;

    /* fapp_counters.c */
    const px_header *columns;
    char spellings[PX_MAX_COLUMNS][sizeof((px_heading){0}.name)]; /* of the columns, as last seen */
    int column;                                                   /* of the last event */
    uint32_t taken;                                               /* the columns that the thread has had */
    uint32_t group;                                               /* PX_NONE until the process has a thread */
    px_values thread, process;

    /* fapp_times.c */
    px_ranks *ranks; /* NULL unless the file has no counters */
    px_rank_time time;

    /* fapp_mpi.c */
    px_mpi_builder *mpi; /* NULL if the records are not wanted */
    px_buffer function;
    px_mpi_call call, requests, *target;
    bool has_requests;
    bool has_calls, has_bytes, has_bins; /* of its own, besides those of its requests */
    struct px_mpi_bin {
        unsigned stated; /* which bin its bounds make it */
        uint64_t calls;
    } bins[PX_MPI_BINS];
    size_t bin_count;
} px_fapp_reader;

static inline px_fapp_reader *px_fapp_of(px_walk *walk) {
    return (px_fapp_reader *)walk;
}

/* Sets one of the three, and ends the pass that reads the header if it was the last. */
static inline proffx_status px_fapp_learn(px_fapp_reader *reader, bool *known) {
    *known = true;
    if (reader->pass == PX_FAPP_HEADER && reader->knows_environment && reader->knows_events &&
        reader->knows_mpi)
        px_xml_stop(reader->environment.walk.xml);
    return PROFFX_OK;
}

#endif
