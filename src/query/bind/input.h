/* What one input of a bound program reads. */
#ifndef PX_QUERY_BIND_INPUT_H
#define PX_QUERY_BIND_INPUT_H

#include <stdint.h>

/* The part of a profile that an input is read from. */
typedef enum px_part { PX_PART_COUNTERS, PX_PART_PRINTED, PX_PART_MPI } px_part;

/* How the threads behind one output row become one number. */
typedef enum px_reduction {
    PX_SUM,
    PX_LARGEST,
    PX_CMG_LARGEST, /* the largest within each CMG, added over CMGs */
    PX_FASTEST,     /* of cycles: the clock that the run's fastest thread shows, whichever the row */
    PX_MEAN_CLOCK,  /* of cycles: the mean of the threads' stated clocks */
    PX_COUNTED,     /* of cycles: their seconds at those clocks, added */
    PX_THREADS,
    PX_PROCESSES,
    PX_CMGS,
    PX_NODES
} px_reduction;

typedef struct px_input_spec {
    px_part part;
    uint32_t run; /* the index of an execution */
    int column; /* of a counter run, with PX_NO_COLUMN for the counts of things; of a report, a px_figure; of
                   MPI, a px_builtin_kind */
    px_reduction reduction; /* of counters, or over the ranks of MPI records */
    uint32_t except_cmg;    /* left out of a PX_CMG_LARGEST or a PX_SUM; PX_NONE for none */
} px_input_spec;

#endif
