/* The element `mpi` of fapp's XML. */
#ifndef PX_FAPP_MPI_H
#define PX_FAPP_MPI_H

#include "formats/xml/fapp_reader.h"

extern const px_element px_fapp_mpi_elements[];

proffx_status px_fapp_start_mpi(px_walk *walk, const char **attributes);
/* False only if the file has no MPI function for certain. It is many times faster than parsing. */
proffx_status px_fapp_may_have_mpi(const px_source *source, bool *may, proffx_error *error);

#endif
