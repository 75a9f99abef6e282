/* The columns of the answers about MPI. */
#ifndef PX_MPI_PARTS_H
#define PX_MPI_PARTS_H

#include "table/parts.h"

// clang-format off
#define PX_MPI_COLUMNS(X) \
    PX_REGION_COLUMNS(X) \
    X(U64, process, "", PX_KEY | PX_IF_PER_PROCESS) \
    X(STRING, function, "", PX_KEY) \
    X(U64, calls, "", PX_VALUE) \
    X(F64, seconds, "s", PX_VALUE) \
    X(F64, wait, "s", PX_VALUE) \
    X(U64, bytes, "B", PX_VALUE) \
    X(F64, percent, "%", PX_VALUE) \
    X(U64, under_4k, "calls", PX_VALUE) \
    X(U64, under_64k, "calls", PX_VALUE) \
    X(U64, under_1m, "calls", PX_VALUE) \
    X(U64, from_1m, "calls", PX_VALUE) \
    X(F64, max_seconds, "s", PX_VALUE) \
    X(U64, max_process, "", PX_VALUE)
PX_SCHEMA(PX_MPI, "mpi", PX_MPI_COLUMNS);
// clang-format on

#endif
