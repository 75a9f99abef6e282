/* The values of MPI inputs. They join the rows of the profile's own provider, rank by rank. */
#ifndef PX_QUERY_MPI_VALUES_H
#define PX_QUERY_MPI_VALUES_H

#include "query/answer.h"
#include "query/reduce.h"

/* Reads the records that the cursor's inputs need into a view that has the counters. */
proffx_status px_load_mpi_inputs(const proffx_cursor *cursor, const proffx_query *query, px_view *view,
                                 proffx_error *error);
void px_fill_mpi(px_reducer *reducer, const px_step *step, size_t count, px_register *out);
/* Says how far a text report's MPI figures hold, if the cursor reads any. */
void px_note_mpi_caveats(const proffx_cursor *cursor);

#endif
