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

/* Parts of a report. In percent of the ranks' time; what was not measured lies in `computation`. */
#define PX_TIME_SPLIT_COLUMNS(X) \
    PX_REGION_COLUMNS(X) \
    X(F64, computation, "%", PX_VALUE) \
    X(F64, mpi, "%", PX_VALUE) \
    X(F64, thread_waits, "%", PX_VALUE) \
    X(F64, uncounted, "%", PX_VALUE)
PX_SCHEMA(PX_TIME_SPLIT, "time_split", PX_TIME_SPLIT_COLUMNS);

#define PX_EFFICIENCY_COLUMNS(X) \
    PX_REGION_COLUMNS(X) \
    X(F64, mpi_ratio, "%", PX_VALUE) \
    X(F64, load_balance, "%", PX_VALUE) \
    X(F64, communication_efficiency, "%", PX_VALUE) \
    X(F64, parallel_efficiency, "%", PX_VALUE) \
    X(U64, estimated, "", PX_VALUE) \
    X(F64, useful_seconds, "s", PX_VALUE) \
    X(U64, busiest_process, "", PX_VALUE) \
    X(F64, busiest_seconds, "s", PX_VALUE)
PX_SCHEMA(PX_EFFICIENCY, "efficiency", PX_EFFICIENCY_COLUMNS);

#define PX_MPI_CALLS_COLUMNS(X) \
    PX_REGION_COLUMNS(X) \
    X(STRING, function, "", PX_KEY) \
    X(F64, percent, "%", PX_VALUE) \
    X(F64, seconds_per_rank, "s", PX_VALUE) \
    X(F64, calls_per_rank, "", PX_VALUE) \
    X(F64, bytes_per_call, "B", PX_VALUE) \
    X(U64, callers, "", PX_VALUE)
PX_SCHEMA(PX_MPI_CALLS, "mpi_calls", PX_MPI_CALLS_COLUMNS);

/* A part of a scaling: what the largest job loses most by. */
#define PX_LOSSES_COLUMNS(X) \
    PX_REGION_COLUMNS(X) \
    X(U64, processes, "", PX_VALUE) \
    X(STRING, factor, "", PX_VALUE) \
    X(STRING, text, "", PX_VALUE)
PX_SCHEMA(PX_LOSSES, "losses", PX_LOSSES_COLUMNS);
// clang-format on

#endif
