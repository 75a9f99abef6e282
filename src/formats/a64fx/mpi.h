/* The FAPP-mpi-cost records of an A64FX file. They are read in a pass of their own, and only when asked for.
 */
#ifndef PX_A64FX_MPI_H
#define PX_A64FX_MPI_H

#include "formats/format.h"

proffx_status px_a64fx_read_mpi(const px_stored_run *run, struct px_mpi_builder *builder,
                                proffx_error *error);

#endif
