#include "mpi.h"

/* What a rank calls in each region. synth_mpi_time gives the times. */
static const struct {
    const char *function;
    uint64_t calls, message_bytes;
} functions[SYNTH_MOST_MPI_CALLS] = {
    [SYNTH_ALLREDUCE] = {"mpi_allreduce_", 10, 16},
    [SYNTH_BCAST] = {"mpi_bcast_", 50000, 64},
    [SYNTH_SENDRECV] = {"mpi_sendrecv_", 200, 4 << 20},
    {"mpi_barrier_", 2, 0},
    {"mpi_gather_", 1, 8192},
    {"mpi_isend_", 4, 131072},
    {"mpi_waitall_", 1, 0},
    {"mpi_comm_rank_", 1, 0},
    {"mpi_comm_size_", 1, 0},
    {"mpi_type_vector_", 3, 0},
    {"mpi_type_commit_", 3, 0},
    {"mpi_type_free_", 3, 0},
    [SYNTH_INIT] = {"mpi_init_", 1, 0},
    [SYNTH_FINALIZE] = {"mpi_finalize_", 1, 0},
};

/* A function whose cost is not planted is called once. */
static uint64_t calls_of(const struct synth_options *o, unsigned function) {
    bool idle = (function == SYNTH_BCAST && o->mpi_latency == 0) ||
                (function == SYNTH_SENDRECV && o->mpi_transfer == 0);
    return idle ? 1 : functions[function].calls;
}

unsigned synth_mpi_calls(const struct synth_model *model, struct synth_process process, uint32_t region,
                         struct synth_mpi_call calls[SYNTH_MOST_MPI_CALLS]) {
    const struct synth_options *o = &model->options;
    bool whole = region == o->regions;
    unsigned count = !o->mpi ? 0 : whole ? SYNTH_MOST_MPI_CALLS : SYNTH_INIT;
    for (unsigned f = 0; f < count; f++) {
        uint64_t size = functions[f].message_bytes;
        struct synth_mpi_call *call = &calls[f];
        *call = (struct synth_mpi_call){.function = functions[f].function};
        for (uint32_t part = whole ? 0 : region; part <= region; part++)
            call->microseconds += synth_mpi_time(model, process, part, f);
        call->wait_microseconds = f == SYNTH_ALLREDUCE ? call->microseconds / 2 : 0;
        call->calls = calls_of(o, f) * (whole && f < SYNTH_INIT ? o->regions : 1);
        call->bytes = call->calls * size;
        call->bins[(size >= 4 << 10) + (size >= 64 << 10) + (size >= 1 << 20)] = call->calls;
    }
    return count;
}
