/* fapp's MPI profile. */
#ifndef PX_PRINTED_MPI_H
#define PX_PRINTED_MPI_H

#include "formats/printed/reader.h"

proffx_status px_mpi_heading(px_printed_reader *reader, const char *upper, const char *lower);
proffx_status px_mpi_row(px_printed_reader *reader, const char *line);
proffx_status px_mpi_close(px_printed_reader *reader);
/* After the last section: hands what was read, if anything, to the report. */
proffx_status px_mpi_conclude(px_printed_reader *reader);
void px_mpi_section_free(struct px_mpi_section *state);

#endif
