/* The names that no catalog defines. */
#ifndef PX_QUERY_BIND_BUILTINS_H
#define PX_QUERY_BIND_BUILTINS_H

typedef enum px_builtin_kind {
    PX_BUILTIN_THREAD_TIME,
    PX_BUILTIN_THREAD_CALLS,
    PX_BUILTIN_CYCLES,
    PX_BUILTIN_THREADS,
    PX_BUILTIN_PROCESSES,
    PX_BUILTIN_CMGS,
    PX_BUILTIN_NODES,
    PX_BUILTIN_CLOCK_MHZ,
    PX_BUILTIN_HARDWARE_HZ,
    PX_BUILTIN_COUNTED_TIME,
    PX_BUILTIN_VECTOR_SCALE,
    /* From here on, a rank's value in the run that has MPI records. */
    PX_BUILTIN_MPI_TIME,
    PX_BUILTIN_MPI_WAIT,
    PX_BUILTIN_MPI_STARTUP,
    PX_BUILTIN_MPI_CALLS,
    PX_BUILTIN_MPI_BYTES,
    PX_BUILTIN_MPI_RANKS,
    PX_BUILTIN_RANK_TIME,
    PX_BUILTIN_USEFUL_TIME,
    PX_BUILTIN_RUNNING_TIME
} px_builtin_kind;

typedef struct px_builtin {
    px_builtin_kind kind;
    const char *name, *unit, *description;
} px_builtin;

/* The catalog's group of the metrics that are written in those names. */
#define PX_MPI_GROUP "mpi"
#define PX_MPI_NEED "MPI records (fapp -Impi)"
#define PX_NO_MPI_RECORDS                                                                                    \
    "these files have no MPI records. Measure an MPI program with fapp -C -Icpupa,mpi, and write the files " \
    "with "                                                                                                  \
    "fapppx -A -Icpupa,mpi -tcsv; nompi in either step leaves them out. For K and FX10, use fapppx -ttext"
#define PX_ONLY_MPI_SAMPLES                                                                                  \
    "a fipp report has no MPI records, only samples: 'proffx get mpi_ratio' and 'proffx top' show those. "   \
    "For calls "                                                                                             \
    "and bytes, measure with fapp -C -Icpupa,mpi"

/* NULL if the name is none of them. */
const px_builtin *px_find_builtin(const char *name);

#endif
