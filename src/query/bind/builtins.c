#include "query/bind/builtins.h"

#include "base/memory.h"
#include "base/text.h"

static const px_builtin builtins[] = {
    {PX_BUILTIN_THREAD_TIME, "thread_time", "s", "Time in the region, added over the threads"},
    {PX_BUILTIN_THREAD_CALLS, "thread_calls", "", "Calls of the region, added over the threads"},
    {PX_BUILTIN_CYCLES, "cycles", "cycles", "Core clock cycles, added over the threads"},
    {PX_BUILTIN_THREADS, "threads", "", "How many threads are behind the row"},
    {PX_BUILTIN_PROCESSES, "processes", "", "How many processes are behind the row"},
    {PX_BUILTIN_CMGS, "cmgs", "", "How many CMGs the row's threads ran on"},
    {PX_BUILTIN_NODES, "nodes", "", "How many nodes the row's threads ran on"},
    {PX_BUILTIN_CLOCK_MHZ, "clock_mhz", "MHz", "The clock that the file states"},
    {PX_BUILTIN_HARDWARE_HZ, "hardware_hz", "Hz",
     "The mean clock of the row's threads, as stated or else as the fastest thread shows it"},
    {PX_BUILTIN_COUNTED_TIME, "counted_time", "s",
     "Each thread's cycles over its clock, added over the threads"},
    {PX_BUILTIN_VECTOR_SCALE, "vector_scale", "", "The SVE vector length over 128 bits"},
    {PX_BUILTIN_MPI_TIME, "rank_mpi_time", "s", "Time in MPI functions, added over the ranks"},
    {PX_BUILTIN_MPI_WAIT, "rank_mpi_wait", "s", "What fapp records as waiting in them, added over the ranks"},
    {PX_BUILTIN_MPI_STARTUP, "rank_mpi_startup", "s",
     "The least time of any rank in MPI_Init and in MPI_Finalize, added over the ranks"},
    {PX_BUILTIN_MPI_CALLS, "rank_mpi_calls", "", "Calls of MPI functions, added over the ranks"},
    {PX_BUILTIN_MPI_BYTES, "rank_mpi_bytes", "B", "Message lengths, added over the ranks"},
    {PX_BUILTIN_MPI_RANKS, "mpi_ranks", "", "How many ranks are behind the row in the run with MPI records"},
    {PX_BUILTIN_RANK_TIME, "rank_time", "s",
     "The slowest thread's time in the run with MPI records, added over the ranks"},
    {PX_BUILTIN_USEFUL_TIME, "rank_useful_time", "s", "rank_time less rank_mpi_time"},
    {PX_BUILTIN_RUNNING_TIME, "rank_running_time", "s", "rank_time less rank_mpi_startup"},
};

const px_builtin *px_find_builtin(const char *name) {
    for (size_t i = 0; i < PX_COUNT(builtins); i++)
        if (px_text_equal_nocase(name, builtins[i].name))
            return &builtins[i];
    return NULL;
}
