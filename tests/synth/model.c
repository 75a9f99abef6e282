/* A thread's time in a region is a mixture of working, waiting for memory, sleeping at the barrier and being
 * stalled from outside. Each has its own rates, and a count is the mixture of those. The arithmetic is IEEE
 * + - x / alone, built without contraction, which is what makes the bytes the same everywhere. */
#include "model.h"

#include "random.h"

#include <float.h>
#include <string.h>

/* Method 1, as on s390x, widens only floats, and there are none here. */
_Static_assert(FLT_EVAL_METHOD == 0 || FLT_EVAL_METHOD == 1,
               "excess precision would change the output; on x86, use -mfpmath=sse");

#define RUN_NOISE 0.001     /* of a region's time, common to all ranks */
#define RANK_NOISE 0.0005   /* of a rank's time */
#define THREAD_NOISE 0.0004 /* of a thread's working time, taken from its barrier */
#define EXIT_NOISE 0.00002  /* of a thread's time */
#define WORK_SPREAD 0.004   /* between the threads of a balanced region */
#define MEMORY_SPREAD 0.012 /* the most that an unlucky thread waits longer for memory */
#define BUSIEST 0.975       /* the part of the time that the busiest thread works */
#define LEAST_MPI_MICROSECONDS 10
#define OUTSIDE_CYCLES 0.11e9 /* the program outside its regions */

/* One process in one region. */
struct visit {
    unsigned kind;
    double work;       /* in cycles, the same in every run */
    double noise;      /* this run's time over `work` */
    double stretch[3]; /* disturbances, as parts of the time, by enum synth_wait */
    double mpi;        /* cycles on top of the rest */
    uint64_t key, run_key;
};

/* One thread in one region, in cycles. */
struct mixture {
    double work, busy, wait[3];
};

const struct synth_chip *synth_chip_of(enum synth_cpu cpu) {
    return cpu == SYNTH_A64FX ? &synth_a64fx : cpu == SYNTH_K ? &synth_k : &synth_fx10;
}

struct synth_options synth_resolve(const struct synth_options *options) {
    struct synth_options o = *options;
    if (o.layout == SYNTH_FLAT || o.layout == SYNTH_SERIAL)
        o.threads = 1;
    if (o.layout == SYNTH_THREADS || o.layout == SYNTH_SERIAL)
        o.ranks = 1;
    if (!o.ranks_per_node && o.threads)
        o.ranks_per_node = synth_chip_of(o.cpu)->cores / o.threads;
    if (!o.runs)
        o.runs = (1U << synth_chip_of(o.cpu)->run_count) - 1;
    return o;
}

/* `cmg` matters only to the CMG-wide events. */
static struct synth_rates rates_of(const struct synth_model *m, const struct synth_time *time,
                                   const struct synth_work *work, unsigned cmg) {
    double all[SYNTH_MAX_EVENTS] = {0};
    struct synth_rates rates = {{0}};
    m->chip->rates(m->chip, time, work, m->options.eco, all);
    for (unsigned c = 0; c < m->chip->columns; c++)
        rates.of[c] = all[m->chip->seen_on_cmg ? m->chip->seen_on_cmg(m->set[c], cmg) : m->set[c]];
    return rates;
}

static bool is_cmg_wide(const struct synth_model *m, unsigned column) {
    return m->chip->events[m->set[column]].cmg_wide;
}

static void choose_kernels(struct synth_model *m) {
    m->kernel_count = m->options.planted ? SYNTH_CAUSES : SYNTH_KERNELS;
    if (m->options.planted)
        synth_plant_causes(m->chip, m->options.strength, m->kernels);
    else
        memcpy(m->kernels, synth_kernels, sizeof synth_kernels);
    if (m->options.tuned)
        synth_tune_dense_kernel(m->kernels);
}

void synth_model_init(struct synth_model *model, const struct synth_options *options, uint32_t run) {
    static const struct synth_time no_time;
    static const struct synth_work no_work;
    static const struct synth_time waits[] = {
        [SYNTH_WAIT_NONE] = {.cycles = 1},
        [SYNTH_WAIT_BARRIER] = {.cycles = 1, .barrier = 1},
        [SYNTH_WAIT_MEMORY] = {.cycles = 1, .fp_memory = 1},
    };
    const struct synth_chip *chip = synth_chip_of(options->cpu);
    *model = (struct synth_model){
        .options = synth_resolve(options), .chip = chip, .run = run, .set = chip->sets[run - 1]};
    for (unsigned c = 0; c < chip->columns; c++)
        model->has_cmg_events |= is_cmg_wide(model, c);
    for (unsigned w = 0; w < 3; w++)
        model->wait[w] = rates_of(model, &waits[w], &no_work, 0);
    choose_kernels(model);
    for (unsigned k = 0; k < model->kernel_count; k++) {
        model->busy[k] = rates_of(model, &model->kernels[k].time, &no_work, 0);
        for (unsigned cmg = 0; cmg < SYNTH_CMGS; cmg++)
            model->work[k][cmg] = rates_of(model, &no_time, &model->kernels[k].work, cmg);
    }
}

void synth_region_name(const struct synth_model *model, uint32_t region, char name[SYNTH_NAME_SIZE]) {
    const char *kind =
        region == model->options.regions ? "all" : model->kernels[region % model->kernel_count].name;
    if (region < model->kernel_count || region == model->options.regions)
        snprintf(name, SYNTH_NAME_SIZE, "%s", kind);
    else
        snprintf(name, SYNTH_NAME_SIZE, "%s_%u", kind, (unsigned)(region / model->kernel_count + 1));
}

unsigned synth_region_calls(const struct synth_model *model, uint32_t region) {
    return region == model->options.regions ? 1 : model->kernels[region % model->kernel_count].calls;
}

/* A node's ranks are spread evenly over its cores. */
static uint32_t rank_stride(const struct synth_model *m) {
    return m->chip->cores / m->options.ranks_per_node;
}

/* Reads a table of `width` columns down instead of across; ranks that are not dealt stay in order. */
static uint32_t transposed(const struct synth_model *m, uint32_t index, uint32_t width) {
    return m->options.dealt ? index % width * (m->options.ranks_per_node / width) + index / width : index;
}

static uint32_t core_of(const struct synth_model *m, uint32_t rank, uint32_t thread) {
    return transposed(m, rank % m->options.ranks_per_node, SYNTH_CMGS) * rank_stride(m) + thread;
}

/* Unpinned threads move on by a whole CMG in each run, so the same threads still share one. */
static uint32_t moved_cmg(const struct synth_model *m, uint32_t cmg) {
    return m->options.unpinned ? (cmg + m->run - 1) % SYNTH_CMGS : cmg;
}

struct synth_place synth_place_of(const struct synth_model *model, struct synth_process process,
                                  uint32_t thread) {
    const struct synth_options *o = &model->options;
    uint32_t nodes = (o->ranks - 1) / o->ranks_per_node + 1;
    uint32_t core = core_of(model, process.rank, thread);
    uint32_t cmg = moved_cmg(model, core / SYNTH_CMG_CORES);
    /* Computing cores are numbered from 12. */
    return (struct synth_place){.node = process.spawn * nodes + process.rank / o->ranks_per_node,
                                .cmg = cmg,
                                .core = (cmg + 1) * SYNTH_CMG_CORES + core % SYNTH_CMG_CORES};
}

static double around_one(uint64_t key, unsigned half, double spread) {
    return 1 + spread * (2 * synth_uniform(key, half) - 1);
}

static double skewed(double skew, uint32_t index, uint32_t count) {
    return count > 1 ? 1 - skew * (count - 1 - index) / (count - 1) : 1;
}

static void apply_faults(const struct synth_model *m, uint32_t rank, struct visit *v) {
    const struct synth_options *o = &m->options;
    for (uint32_t i = 0; i < o->slow_rank_count; i++)
        if (o->slow_ranks[i].rank == rank)
            v->work *= o->slow_ranks[i].factor;
    for (uint32_t i = 0; i < o->disturbance_count; i++) {
        const struct synth_disturbance *d = &o->disturbances[i];
        if (d->run == m->run && (d->rank == rank || d->rank == SYNTH_ALL_RANKS))
            v->stretch[d->wait] += d->factor - 1;
    }
}

/* Here the index `options.regions` is the program outside its regions, which initialises arrays. The seed
 * leaves the expected time alone, so jobs that differ only in it are repeats of one measurement. */
static struct visit work_of(const struct synth_model *m, struct synth_process p, uint32_t region) {
    const struct synth_options *o = &m->options;
    bool outside = region == o->regions;
    struct visit v = {.kind = outside ? 0 : region % m->kernel_count};
    uint32_t repeat = region / m->kernel_count;
    v.work = outside ? OUTSIDE_CYCLES : m->kernels[v.kind].cycles / (1 + 0.45 * (repeat % 16));
    v.work *= o->scale / (1 + p.spawn);
    if (m->kernels[v.kind].imbalanced && o->ranks > 1)
        v.work *= 0.8 + 0.2 * p.rank / (o->ranks - 1);
    v.work *= skewed(m->kernels[v.kind].rank_skew, p.rank, o->ranks);
    if (p.spawn == 0)
        apply_faults(m, p.rank, &v);

    uint64_t region_key = synth_mix(synth_mix(o->seed, p.spawn), outside ? UINT32_MAX : region);
    v.key = synth_mix(synth_mix(region_key, 0), p.rank);
    uint64_t run_key = synth_mix(region_key, m->run);
    v.run_key = synth_mix(run_key, p.rank);
    v.noise = around_one(run_key, 0, RUN_NOISE) * around_one(v.run_key, 0, RANK_NOISE);
    return v;
}

/* Work grows with the rank, so the most is that of a slow rank or of one of the last. */
static double most_work(const struct synth_model *m, uint32_t spawn, uint32_t region) {
    const struct synth_options *o = &m->options;
    double most = 0;
    for (uint32_t i = 0; i <= 2 * o->slow_rank_count; i++) {
        uint32_t rank =
            i < o->slow_rank_count ? o->slow_ranks[i].rank : o->ranks - 1 - (i - o->slow_rank_count);
        double work = rank < o->ranks ? work_of(m, (struct synth_process){spawn, rank}, region).work : 0;
        most = work > most ? work : most;
    }
    return most;
}

uint64_t synth_mpi_time(const struct synth_model *model, struct synth_process process, uint32_t region,
                        unsigned function) {
    const struct synth_options *o = &model->options;
    if ((region == o->regions) != (function >= SYNTH_INIT))
        return 0;
    double planted = function == SYNTH_BCAST      ? o->mpi_latency * 1e6
                     : function == SYNTH_SENDRECV ? o->mpi_transfer * 1e6
                     : function == SYNTH_INIT     ? o->mpi_startup * 1e6
                                                  : 0;
    if (function == SYNTH_ALLREDUCE)
        planted = (most_work(model, process.spawn, region) - work_of(model, process, region).work) /
                  model->chip->mhz;
    return LEAST_MPI_MICROSECONDS + (uint64_t)(planted + 0.5);
}

static struct visit visit_of(const struct synth_model *m, struct synth_process p, uint32_t region) {
    struct visit v = work_of(m, p, region);
    for (unsigned function = 0; m->options.mpi && function <= SYNTH_FINALIZE; function++)
        v.mpi += (double)synth_mpi_time(m, p, region, function) * m->chip->mhz;
    return v;
}

/* Row lengths grow with the square of the thread's number. A lone thread gets the mean and sleeps the rest,
 * as if for other ranks, so that the region keeps its character in every layout. */
static double thread_load(const struct synth_model *m, const struct visit *v, uint32_t thread) {
    const struct synth_kernel *k = &m->kernels[v->kind];
    if (!k->imbalanced)
        return (1 - k->barriers) * (thread ? 1 - k->serial : 1) *
               skewed(k->thread_skew, thread, m->options.threads);
    if (m->options.threads == 1)
        return 0.45;
    double x = (double)thread / (m->options.threads - 1);
    return 0.18 + 0.82 * x * x;
}

static struct mixture mixture_of(const struct synth_model *m, const struct visit *v, uint32_t thread) {
    uint64_t key = synth_mix(v->key, thread);
    uint64_t run_key = synth_mix(v->run_key, thread);
    double span = v->work * v->noise * around_one(run_key, 0, EXIT_NOISE);
    struct mixture x = {.work =
                            v->work * BUSIEST * thread_load(m, v, thread) * around_one(key, 0, WORK_SPREAD)};
    x.busy = x.work * v->noise * around_one(run_key, 1, THREAD_NOISE);
    x.wait[SYNTH_WAIT_MEMORY] = x.busy * MEMORY_SPREAD * synth_uniform(key, 1);
    x.wait[SYNTH_WAIT_BARRIER] = span - x.busy - x.wait[SYNTH_WAIT_MEMORY];
    for (unsigned w = 0; w < 3; w++)
        x.wait[w] += span * v->stretch[w];
    x.wait[thread == 0 ? SYNTH_WAIT_NONE : SYNTH_WAIT_BARRIER] += v->mpi;
    return x;
}

/* Adds the events that a thread counts for itself. */
static void add_thread(const struct synth_model *m, const struct visit *v, uint32_t thread,
                       struct synth_row *row) {
    struct mixture x = mixture_of(m, v, thread);
    const double *work = m->work[v->kind][0].of;
    const double *busy = m->busy[v->kind].of;
    for (unsigned c = 0; c < m->chip->columns; c++) {
        if (m->has_cmg_events && is_cmg_wide(m, c))
            continue;
        double count = x.work * work[c] + x.busy * busy[c] + x.wait[0] * m->wait[0].of[c] +
                       x.wait[1] * m->wait[1].of[c] + x.wait[2] * m->wait[2].of[c];
        row->count[c] += (uint64_t)count;
    }
}

/* The CMG-wide events of one CMG of the node that holds `p`: the work of all its threads, whichever rank owns
 * them, and the standing energy for as long as any of them runs. */
static struct synth_row cmg_row(const struct synth_model *m, struct synth_process p, uint32_t cmg,
                                uint32_t region) {
    const struct synth_options *o = &m->options;
    uint32_t first_rank = p.rank - p.rank % o->ranks_per_node;
    struct visit v = {0};
    double work = 0;
    double longest = 0;
    for (uint32_t core = cmg * SYNTH_CMG_CORES; core < (cmg + 1) * SYNTH_CMG_CORES; core++) {
        uint32_t slot = core / rank_stride(m), local = transposed(m, slot, o->ranks_per_node / SYNTH_CMGS);
        uint32_t thread = core % rank_stride(m);
        if (slot >= o->ranks_per_node || first_rank + local >= o->ranks || thread >= o->threads)
            continue;
        if (thread == 0 || core == cmg * SYNTH_CMG_CORES)
            v = visit_of(m, (struct synth_process){p.spawn, first_rank + local}, region);
        struct mixture x = mixture_of(m, &v, thread);
        double cycles = x.busy + x.wait[0] + x.wait[1] + x.wait[2];
        work += x.work;
        longest = cycles > longest ? cycles : longest;
    }
    struct synth_row row = {{0}};
    const double *rate = m->work[v.kind][moved_cmg(m, cmg)].of;
    for (unsigned c = 0; c < m->chip->columns; c++)
        if (is_cmg_wide(m, c))
            row.count[c] = (uint64_t)(work * rate[c] + longest * m->wait[SYNTH_WAIT_NONE].of[c]);
    return row;
}

static void add_process(const struct synth_model *m, struct synth_process p, uint32_t region,
                        struct synth_row *rows) {
    struct visit v = visit_of(m, p, region);
    for (uint32_t t = 0; t < m->options.threads; t++)
        add_thread(m, &v, t, &rows[t]);
    if (!m->has_cmg_events)
        return;
    struct synth_row shared = {{0}};
    for (uint32_t t = 0; t < m->options.threads; t++) {
        uint32_t core = core_of(m, p.rank, t);
        if (t == 0 || core % SYNTH_CMG_CORES == 0)
            shared = cmg_row(m, p, core / SYNTH_CMG_CORES, region);
        synth_row_add(&rows[t], &shared);
    }
}

/* `all` is the sum of every region and of the program outside them. */
static uint32_t first_part(const struct synth_model *m, uint32_t region) {
    return region == m->options.regions ? 0 : region;
}

void synth_thread_rows(const struct synth_model *model, struct synth_process process, uint32_t region,
                       struct synth_row *rows) {
    memset(rows, 0, model->options.threads * sizeof *rows);
    for (uint32_t part = first_part(model, region); part <= region; part++)
        add_process(model, process, part, rows);
}

static void add_to_total(const struct synth_model *m, struct synth_process p, uint32_t region,
                         struct synth_row *total) {
    struct visit v = visit_of(m, p, region);
    for (uint32_t t = 0; t < m->options.threads; t++)
        add_thread(m, &v, t, total);
    if (!m->has_cmg_events || p.rank % m->options.ranks_per_node)
        return;
    for (uint32_t cmg = 0; cmg < SYNTH_CMGS; cmg++) {
        struct synth_row shared = cmg_row(m, p, cmg, region);
        synth_row_add(total, &shared);
    }
}

struct synth_row synth_total(const struct synth_model *model, uint32_t spawn, uint32_t region) {
    struct synth_row total = {{0}};
    for (uint32_t part = first_part(model, region); part <= region; part++)
        for (uint32_t rank = 0; rank < model->options.ranks; rank++)
            add_to_total(model, (struct synth_process){spawn, rank}, part, &total);
    return total;
}

static uint64_t order_key(const struct synth_model *m, uint32_t spawn) {
    return synth_mix(synth_mix(m->options.order_seed, m->run), spawn);
}

uint32_t synth_rank_at(const struct synth_model *model, uint32_t spawn, uint32_t position) {
    return synth_shuffle(order_key(model, spawn), position, model->options.ranks);
}

uint32_t synth_thread_at(const struct synth_model *model, struct synth_process process, uint32_t position) {
    return synth_shuffle(synth_mix(order_key(model, process.spawn), process.rank), position,
                         model->options.threads);
}
