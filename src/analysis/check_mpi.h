/* Findings on a region's MPI records. */
#ifndef PX_CHECK_MPI_H
#define PX_CHECK_MPI_H

#include "analysis/findings.h"

void px_check_mpi(const px_checker *state);

#endif
