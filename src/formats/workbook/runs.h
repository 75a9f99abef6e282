/* The runs in the sheet `data`: each is a block of columns that holds the counter records of one CSV file. */
#ifndef PX_WORKBOOK_RUNS_H
#define PX_WORKBOOK_RUNS_H

#include "formats/job.h"
#include "formats/workbook/cells.h"

enum { PX_BLOCK_WIDTH = 18 };

#define PX_BOOK_ADVICE "Load the CSV files into a fresh report, or give proffx those files"

/* Where a run lies, and what the book says of all its runs. */
typedef struct px_block {
    const px_cells *cells;
    uint32_t label_row;
    px_area records;
    const char *node;
    uint32_t cmg;
} px_block;

bool px_block_is_labelled(const px_block *block);
bool px_block_has_threads(const px_block *block);
/* Fills the run's headings and keeps its rows, which are few, as its `details`. */
proffx_status px_block_read(const px_block *block, px_stored_run *run, proffx_error *error);
/* The cycles in a second of the run's fastest thread, or 0. Its header has the timer's frequency. */
double px_block_measured_hz(const px_stored_run *run);
proffx_status px_block_read_rows(const px_stored_run *run, const px_read_options *options, px_rows **rows,
                                 proffx_error *error);

#endif
