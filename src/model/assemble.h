/* Turns the builders of one file into its rows. */
#ifndef PX_ASSEMBLE_H
#define PX_ASSEMBLE_H

#include "model/builder.h"

/* What the format promises, and so what a damaged file lacks. */
typedef struct px_promises {
    bool numbered;        /* regions have numbers */
    bool process_totals;  /* every process has a total */
    bool job_totals;      /* every region has an Application total, and those give the order of labels */
    bool placed;          /* every thread has a place and every placed process has rows */
    bool lenient_calls;   /* call counts that do not add up are worth only a warning */
    bool keep_mismatch;   /* if no row is lacking, a wrong total goes into px_rows.mismatch and is no error */
    const char *warning;  /* for the rows to carry, or NULL */
    const char *advice;   /* how to get a whole file in place of a damaged one */
    const char *unplaced; /* with `placed`, what is wrong with a rank that has a thread without a place */
    uint64_t last_line;
} px_promises;

/* Verifies and sorts. The builders are spent, but the caller still clears them. */
proffx_status px_assemble(px_builder *builders, size_t count, const px_promises *promises, unsigned jobs,
                          px_rows **rows, proffx_error *error);

#endif
