/* Terms of px_mpi_builder's digest, made of the digits of a row's last fields: its calls and their bins. */
#ifndef PX_A64FX_MPI_DIGEST_H
#define PX_A64FX_MPI_DIGEST_H

#include "io/csv.h"

/* Passes over the buffered MPI rows, and adds up their terms. */
uint64_t px_a64fx_skim_mpi(px_lines *lines);
/* The same term, of a row that is already split. */
uint64_t px_a64fx_mpi_term(const px_csv *csv);

#endif
