/* The last steps in reading a text report: from rows in the order of the file to what queries rely on. */
#ifndef PX_PRINTED_FINISH_H
#define PX_PRINTED_FINISH_H

#include "model/figures.h"

/* Both sort, and let a sole process or thread share the rows of its whole. False when out of memory. */

/* Settles the figures, and works out `covered_processes` unless the reader knew it. The drafts are spent but
 * stay the caller's. */
bool px_printed_take_figures(px_printed *printed, px_draft_figures *drafts, size_t count);
/* Then the costs and call graphs. */
bool px_printed_finish(px_printed *printed);

/* Then, with the rules of model/mpi_losses.h, the MPI records if it has any. */
proffx_status px_printed_refuse_mpi_losses(const px_printed *printed, const char *file, proffx_error *error);

#endif
