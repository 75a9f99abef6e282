/* Defaults and limits of a job. */
#include "model.h"

struct synth_options synth_defaults(enum synth_cpu cpu) {
    return (struct synth_options){.cpu = cpu,
                                  .ranks = 4,
                                  .threads = synth_chip_of(cpu)->default_threads,
                                  .regions = 3,
                                  .seed = 1,
                                  .order_seed = 1,
                                  .scale = 1};
}

uint32_t synth_run_count(enum synth_cpu cpu) {
    return synth_chip_of(cpu)->run_count;
}

static const char *check_shape(const struct synth_options *o, const struct synth_chip *chip) {
    if (o->ranks < 1 || o->ranks > 10000000)
        return "ranks must be from 1 to 10000000";
    if (o->threads < 1 || o->threads > chip->cores)
        return "threads must be from 1 to the cores of a node (FX10 16, K 8, A64FX 48)";
    if (o->regions < 1 || o->regions > 100000)
        return "regions must be from 1 to 100000";
    if (o->spawns > 100)
        return "spawns must be at most 100";
    if (o->ranks_per_node > chip->cores / o->threads)
        return "ranks per node x threads must be at most the 48 cores of a node";
    if (o->runs >> chip->run_count)
        return "runs must be from 1 to 7 (FX10, K) or 17 (A64FX)";
    if (o->dealt && (o->ranks_per_node % SYNTH_CMGS || chip->cores % o->ranks_per_node))
        return "dealt ranks need 4, 8, 12, 16, 24 or 48 ranks per node";
    if (o->mpi && o->layout != SYNTH_HYBRID && o->layout != SYNTH_FLAT)
        return "MPI records need the hybrid or the flat layout";
    if (!(o->mpi_latency + o->mpi_transfer + o->mpi_startup <= 1000))
        return "the planted MPI times must add up to at most 1000 s";
    if (!(o->strength >= 0 && o->strength <= 1))
        return "the strength of the causes must be from 0 to 1";
    if (!(o->scale > 0))
        return "the scale must be above 0";
    return NULL;
}

static const char *check_faults(const struct synth_options *o, const struct synth_chip *chip) {
    if (o->disturbance_count > SYNTH_MAX_FAULTS || o->slow_rank_count > SYNTH_MAX_FAULTS)
        return "there can be at most 32 disturbances and 32 slow ranks";
    for (uint32_t i = 0; i < o->disturbance_count; i++) {
        const struct synth_disturbance *d = &o->disturbances[i];
        if (d->run < 1 || d->run > chip->run_count || (d->rank >= o->ranks && d->rank != SYNTH_ALL_RANKS))
            return "a disturbance names a run or rank that the job does not have";
        if (!(d->factor >= 1) || d->wait > SYNTH_WAIT_MEMORY)
            return "a disturbance needs a factor of at least 1 and a known wait";
    }
    for (uint32_t i = 0; i < o->slow_rank_count; i++)
        if (o->slow_ranks[i].rank >= o->ranks || !(o->slow_ranks[i].factor > 0))
            return "a slow rank needs a rank that the job has and a factor above 0";
    return NULL;
}

/* An upper bound of every sum. */
static double largest_total(const struct synth_options *o) {
    double slowest = 1;
    for (uint32_t i = 0; i < o->slow_rank_count; i++) {
        double factor = 1;
        for (uint32_t j = 0; j <= i; j++)
            factor *= o->slow_ranks[j].rank == o->slow_ranks[i].rank ? o->slow_ranks[j].factor : 1;
        slowest = factor > slowest ? factor : slowest;
    }
    double stretch = 1;
    for (uint32_t i = 0; i < o->disturbance_count; i++)
        stretch += o->disturbances[i].factor - 1;
    /* A64FX counts up to 16 predicate lanes a cycle, and `all` adds up the regions. */
    double per_cycle = o->cpu == SYNTH_A64FX ? 16.0 * (o->regions + 1) : o->planted ? 4 : 1.5;
    return SYNTH_LONGEST_CYCLES * o->scale * slowest * stretch * per_cycle * o->ranks * o->threads;
}

const char *synth_check(const struct synth_options *options) {
    if (options->cpu > SYNTH_A64FX || options->layout > SYNTH_SERIAL)
        return "unknown CPU or layout";
    if (options->cpu != SYNTH_A64FX && (options->ranks_per_node || options->spawns || options->no_frequency ||
                                        options->unpinned || options->eco || options->dealt || options->mpi))
        return "placement, spawns, a missing frequency, eco mode and MPI records exist only in A64FX files";
    if (options->tuned && (options->cpu != SYNTH_A64FX || options->planted))
        return "only the A64FX's usual regions can be tuned";
    if (options->format > (options->cpu == SYNTH_A64FX ? SYNTH_FIPP_TEXT : SYNTH_CSV))
        return "only A64FX files come in other formats than CSV";
    if (options->format == SYNTH_FIPP_TEXT && options->spawns)
        return "fipp's text is written without spawns";
    struct synth_options o = synth_resolve(options);
    const struct synth_chip *chip = synth_chip_of(o.cpu);
    const char *problem = check_shape(&o, chip);
    if (!problem)
        problem = check_faults(&o, chip);
    if (!problem && !(largest_total(&o) < 0x1p64))
        problem = "the totals might not fit 64 bits; lower the scale or the factors";
    return problem;
}
