/* The values of MPI inputs. They join the rows of the profile's own provider, rank by rank. */
#ifndef PX_QUERY_EVALUATE_MPI_VALUES_H
#define PX_QUERY_EVALUATE_MPI_VALUES_H

#include "query/evaluate/answer.h"
#include "query/evaluate/reduce.h"

/* Adds the runs whose records the cursor reads. The wish borrows from the query. */
void px_wish_mpi_inputs(const proffx_cursor *cursor, const proffx_query *query, px_mpi_wish *wish);
void px_fill_mpi(px_reducer *reducer, const px_step *step, size_t count, px_register *out);
/* Says how far a text report's MPI figures hold, if the cursor reads any. */
void px_note_mpi_caveats(const proffx_cursor *cursor);

#endif
