/* The mean rank's seconds in MPI on both sides of a diff. Nothing is added unless both have them. */
#ifndef PX_ANSWERS_DIFF_MPI_H
#define PX_ANSWERS_DIFF_MPI_H

#include "answers/diff/rows.h"

/* Adds a clause to the note of the region's time, if the seconds gained or lost are worth one. */
void px_credit_mpi(const px_diff *diff, size_t region, px_buffer *note);
/* A row for the total, and one for each function. */
void px_compare_mpi(const px_diff *diff, size_t region);

#endif
