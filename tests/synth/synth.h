/* Synthetic Fujitsu counter profiles. The same options give the same bytes on every machine. */
#ifndef PROFFX_SYNTH_H
#define PROFFX_SYNTH_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum synth_cpu { SYNTH_FX10, SYNTH_K, SYNTH_A64FX };

/* Flat MPI has one thread, threads-only one rank, and serial one of each, whatever the options say. */
enum synth_layout { SYNTH_HYBRID, SYNTH_FLAT, SYNTH_THREADS, SYNTH_SERIAL };

/* All but the first are for A64FX only. fipp's have one file, of run 1. */
enum synth_format { SYNTH_CSV, SYNTH_FAPP_XML, SYNTH_FIPP_XML, SYNTH_FIPP_TEXT };

/* Where a disturbance's cycles go. They always count as cycles without a commit. */
enum synth_wait { SYNTH_WAIT_NONE, SYNTH_WAIT_BARRIER, SYNTH_WAIT_MEMORY };

#define SYNTH_ALL_RANKS UINT32_MAX
#define SYNTH_MAX_FAULTS 32

/* In one run, a rank of spawn 0 takes `factor` times as long over the same work. */
struct synth_disturbance {
    uint32_t run;
    uint32_t rank; /* or SYNTH_ALL_RANKS */
    double factor;
    enum synth_wait wait;
};

/* In every run, a rank of spawn 0 has `factor` times the work. */
struct synth_slow_rank {
    uint32_t rank;
    double factor;
};

struct synth_options {
    enum synth_cpu cpu;
    enum synth_layout layout;
    uint32_t ranks;
    uint32_t threads;
    uint32_t regions;    /* A64FX adds `all` */
    uint32_t runs;       /* bit N - 1 selects run N; 0 selects every run */
    uint64_t seed;       /* changes the noise */
    uint64_t order_seed; /* changes the order of ranks and threads, and no value */
    double scale;        /* multiplies all work */
    bool planted;        /* the regions are a clean loop, and the same with each cause of slowness */
    double strength;     /* of those causes, from 0 to 1 */

    /* A64FX only. */
    enum synth_format format;
    uint32_t ranks_per_node; /* 0: as many as fit */
    uint32_t spawns;         /* groups of `ranks` processes besides spawn 0 */
    bool no_frequency;
    bool unpinned;
    bool eco;
    bool tuned; /* dense_kernel does the same work with less waiting */
    bool dealt; /* a node's ranks go round its CMGs */
    bool mpi;   /* writes MPI records; ranks then wait for the slowest in MPI_Allreduce */
    /* Seconds of each rank: in each region for small and for large messages, and once in MPI_Init. */
    double mpi_latency, mpi_transfer, mpi_startup;

    uint32_t disturbance_count;
    struct synth_disturbance disturbances[SYNTH_MAX_FAULTS];
    uint32_t slow_rank_count;
    struct synth_slow_rank slow_ranks[SYNTH_MAX_FAULTS];
};

/* Hybrid, 4 ranks of 16 (FX10), 8 (K) or 12 (A64FX) threads, 3 regions, every run, seeds and scale 1. */
struct synth_options synth_defaults(enum synth_cpu cpu);

/* NULL if the options describe a job, else a static message that says why not. */
const char *synth_check(const struct synth_options *options);

/* 7 or 17. */
uint32_t synth_run_count(enum synth_cpu cpu);

/* The writers return 0, or -1 with errno set (EINVAL where synth_check objects). Streams are flushed and stay
 * the caller's. Memory does not grow with the number of ranks. */

/* Writes the file of one run, counted from 1. */
int synth_write_run(const struct synth_options *options, uint32_t run, FILE *out);

/* Writes the application totals of the selected runs as TSV: region, spawn, run, event, total. */
int synth_write_truth(const struct synth_options *options, FILE *out);

/* Writes the selected runs into `dir`, which is made if absent, and the totals to `truth_path` unless that is
 * NULL. Each file appears whole or not at all. */
int synth_write_job(const struct synth_options *options, const char *dir, const char *truth_path);

#endif
