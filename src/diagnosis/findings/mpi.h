/* Findings on a region's MPI records. */
#ifndef PX_DIAGNOSIS_FINDINGS_MPI_H
#define PX_DIAGNOSIS_FINDINGS_MPI_H

#include "diagnosis/findings/findings.h"

void px_check_mpi(const px_checker *state);

#endif
