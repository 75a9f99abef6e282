/* The counts of one run: any row can be computed alone, in any order. */
#ifndef PROFFX_SYNTH_MODEL_H
#define PROFFX_SYNTH_MODEL_H

#include "causes.h"
#include "synth.h"

#define SYNTH_MAX_THREADS (SYNTH_CMGS * SYNTH_CMG_CORES)
#define SYNTH_NAME_SIZE 32

struct synth_row {
    uint64_t count[SYNTH_MAX_COLUMNS];
};

/* Counts per cycle, for the run's columns. */
struct synth_rates {
    double of[SYNTH_MAX_COLUMNS];
};

struct synth_model {
    struct synth_options options; /* with the layout and the defaults applied */
    const struct synth_chip *chip;
    uint32_t run;
    const uint8_t *set;
    bool has_cmg_events;
    struct synth_kernel kernels[SYNTH_CAUSES];
    unsigned kernel_count;
    struct synth_rates busy[SYNTH_CAUSES], wait[3];
    struct synth_rates work[SYNTH_CAUSES][SYNTH_CMGS]; /* only CMG-wide events differ by CMG */
};

struct synth_process {
    uint32_t spawn, rank;
};

struct synth_place {
    uint32_t node, cmg, core;
};

const struct synth_chip *synth_chip_of(enum synth_cpu cpu);

/* The options with the layout's rank and thread counts and the default placement filled in. */
struct synth_options synth_resolve(const struct synth_options *options);

/* The options must have passed synth_check. The model owns nothing. */
void synth_model_init(struct synth_model *model, const struct synth_options *options, uint32_t run);

/* Regions count from 0. The index `options.regions` is A64FX's `all`. */
void synth_region_name(const struct synth_model *model, uint32_t region, char name[SYNTH_NAME_SIZE]);
unsigned synth_region_calls(const struct synth_model *model, uint32_t region);

/* A64FX only. */
struct synth_place synth_place_of(const struct synth_model *model, struct synth_process process,
                                  uint32_t thread);

/* Fills one row for each thread, as the file shows them. */
void synth_thread_rows(const struct synth_model *model, struct synth_process process, uint32_t region,
                       struct synth_row *rows);

/* The MPI functions that have a part to play. Those between them cost next to nothing. */
enum { SYNTH_ALLREDUCE, SYNTH_BCAST, SYNTH_SENDRECV, SYNTH_INIT = 12, SYNTH_FINALIZE };

/* A rank's microseconds in a function. Here the index `options.regions` is the program outside its regions.
 */
uint64_t synth_mpi_time(const struct synth_model *model, struct synth_process process, uint32_t region,
                        unsigned function);

/* The true total of a spawn: each thread's own events, and each CMG's once. */
struct synth_row synth_total(const struct synth_model *model, uint32_t spawn, uint32_t region);

/* The rank or thread that the file prints at `position`. */
uint32_t synth_rank_at(const struct synth_model *model, uint32_t spawn, uint32_t position);
uint32_t synth_thread_at(const struct synth_model *model, struct synth_process process, uint32_t position);

static inline void synth_row_add(struct synth_row *sum, const struct synth_row *row) {
    for (unsigned c = 0; c < SYNTH_MAX_COLUMNS; c++)
        sum->count[c] += row->count[c];
}

#endif
