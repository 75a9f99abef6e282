/* The last step in reading a text report: from rows in the order of the file to what queries rely on. */
#ifndef PX_PRINTED_FINISH_H
#define PX_PRINTED_FINISH_H

#include "model/figures.h"

/* Sorts all, settles the figures, and lets a sole process or thread share the rows of its whole.
 * Works out `covered_processes` unless the reader knew it. The drafts are spent but stay the caller's. False
 * when out of memory. */
bool px_printed_finish(px_printed *printed, px_draft_figures *drafts, size_t count);

#endif
