/* Reads a counter file as blocks, side by side, each into a builder of its own. */
#ifndef PX_BLOCKS_H
#define PX_BLOCKS_H

#include "formats/format.h"
#include "io/csv.h"
#include "model/assemble.h"

#define PX_CUT_ADVICE "Copy the file again, or write it again with fapppx"

/* What the blocks of a file add up to. */
typedef struct px_tally {
    size_t thread_rows, process_totals;
    uint64_t last_line;
    bool unproven; /* see px_csv */
} px_tally;

typedef struct px_block_reader {
    /* A block may start after the first byte of this text, which is a line end. */
    const char *boundary;
    proffx_status (*read)(const px_stored_run *run, px_csv *csv, px_builder *builder, bool is_first,
                          proffx_error *error);
    /* Decides what the file must hold, and promotes totals where it has no finer rows. */
    proffx_status (*conclude)(const px_stored_run *run, px_builder *builders, size_t count,
                              const px_tally *tally, px_promises *promises, proffx_error *error);
} px_block_reader;

proffx_status px_read_blocks(const px_stored_run *run, const px_block_reader *reader,
                             const px_read_options *options, px_rows **rows, proffx_error *error);

#endif
