/* Sorts a region's time in MPI by what it is spent on, as figures for the rules. */
#ifndef PX_DIAGNOSIS_MPI_COSTS_H
#define PX_DIAGNOSIS_MPI_COSTS_H

#include "diagnosis/rules.h"

/* Sets none unless the records can be trusted there. */
void px_state_mpi_facts(const px_summary *summary, size_t region, px_facts *facts);

#endif
