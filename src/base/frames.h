/* The names in a call graph that mean something to proffx, and the commands that make one. */
#ifndef PX_FRAMES_H
#define PX_FRAMES_H

#include "base/memory.h"

#include <string.h>

/* The one command line that makes the input of perf's users. Without -o and -i, perf would use any pipe that
 * it finds, as under mpirun. */
#define PX_PERF_RECORD "perf record -e cpu-clock -g -o perf.data ./a.out"
#define PX_PERF_SCRIPT "perf script -i perf.data -F +pid,+srcline >perf.txt"

/* Frames that stand for no one procedure. */
#define PX_UNKNOWN_STACK "(unknown stack)"
#define PX_BELOW_THRESHOLD "(below threshold)"
#define PX_NOT_PRINTED "(not printed)"
#define PX_UNNAMED "(unnamed)" /* fipppx -u can leave a name blank */

/* Ends the name of a frame that the compiler has inlined into the one above it. */
#define PX_INLINED " (inlined)"

static inline bool px_is_inlined(const char *name) {
    size_t length = strlen(name);
    return length > strlen(PX_INLINED) && strcmp(name + length - strlen(PX_INLINED), PX_INLINED) == 0;
}

/* Code of the libraries of OpenMP and MPI, by its symbol or, without one, by its library. */
static inline bool px_is_parallel_runtime(const char *name) {
    static const char *const starts[] = {"[libgomp", "[libomp",  "[libiomp", "GOMP_",        "gomp_",
                                         "__kmp",    "kmp_flag", "[libmpi",  "[libopen-pal", "[mca_",
                                         "[libucp",  "[libuct",  "MPI_",     "PMPI_",        "MPID",
                                         "MPIR_",    "ompi_",    "opal_",    "mca_"};
    for (size_t i = 0; i < PX_COUNT(starts); i++)
        if (*name == *starts[i] && strncmp(name, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}

/* How much of f._OMP_1, f._PRL_3, f._TSK_2_ or f.omp_outlined.4 names the procedure. All of it, unless the
 * name is that of an outlined region. */
static inline size_t px_procedure_length(const char *name) {
    static const char *const marks[] = {"._OMP_",        "._PRL_",          "._TSK_",
                                        ".omp_outlined", ".omp_task_entry", "._omp_fn."};
    size_t length = strlen(name);
    for (size_t i = 0; i < PX_COUNT(marks); i++) {
        const char *mark = strstr(name, marks[i]);
        if (mark && mark > name)
            length = PX_MIN(length, (size_t)(mark - name));
    }
    return length;
}

#endif
