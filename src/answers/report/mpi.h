/* The parts of a report that say where a region's time goes, and what it does in MPI. */
#ifndef PX_ANSWERS_REPORT_MPI_H
#define PX_ANSWERS_REPORT_MPI_H

#include "diagnosis/diagnosis.h"

void px_add_time_split(proffx_table *part, const px_summary *summary, const px_diagnosis *diagnosis);
/* Each adds no row for a job without MPI figures. */
void px_add_efficiencies(proffx_table *part, const px_summary *summary, size_t region);
void px_add_costliest_calls(proffx_table *part, const px_summary *summary, size_t region);
/* Adds what a reader must know of the region's MPI to its note. */
void px_note_mpi(const px_summary *summary, size_t region, px_buffer *note);

#endif
