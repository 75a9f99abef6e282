/* The tables of fipppx -ttext, without their padding. Like fipp it stops at 16 processes and 10 rows, but it
 * takes the first and not the costliest. */
#include "samples.h"
#include "xml.h"

#include <inttypes.h>

enum { MOST_PROCESSES = 16, MOST_ROWS = 10 };
enum table { TIMES, MONITOR, PROCEDURES, LOOPS, LINES };

#define ALL UINT32_MAX
#define RULE "________________________________________________________________________"

/* The application, a process or a thread. */
struct scope {
    const struct synth_model *model;
    struct synth_output *out;
    uint32_t rank, thread;
};

static bool holds(uint32_t wanted, uint32_t id) {
    return wanted == ALL || wanted == id;
}

static uint32_t at_most(uint32_t count, uint32_t most) {
    return count < most ? count : most;
}

static void put_name(struct scope s) {
    if (s.rank == ALL)
        synth_put_line(s.out, "   Application");
    else if (s.thread == ALL)
        synth_put_line(s.out, "   Process %u", s.rank);
    else
        synth_put_line(s.out, "   Process %u - Thread %u", s.rank, s.thread);
}

static void add_work(struct synth_tally *sum, const struct synth_tally *work) {
    sum->microseconds = work->microseconds > sum->microseconds ? work->microseconds : sum->microseconds;
    sum->cycles += work->cycles;
    sum->instructions += work->instructions;
    sum->simd += work->simd;
    sum->flop += work->flop;
    sum->sve += work->sve;
    sum->bytes += work->bytes;
}

static void put_figures(struct scope s, enum table table) {
    struct synth_tally sum = {0}, work[SYNTH_MAX_THREADS];
    uint64_t threads = 0, busy = 0;
    for (uint32_t rank = 0; rank < s.model->options.ranks; rank++) {
        if (!holds(s.rank, rank))
            continue;
        synth_thread_work(s.model, (struct synth_process){0, rank}, work);
        for (uint32_t t = 0; t < s.model->options.threads; t++)
            if (holds(s.thread, t))
                add_work(&sum, &work[t]), threads++, busy += work[t].microseconds - 100;
    }
    struct synth_statistics f = synth_statistics_of(s.model, &sum, threads);
    char row[SYNTH_LINE_SIZE / 2];
    if (table == MONITOR)
        snprintf(row, sizeof row, "   %.4f %.4f %.4f %.4f %" PRIu64 " %" PRIu64 " %.4f %.4f %.4f %.4f",
                 f.seconds, f.gflops, f.peak, f.memory, sum.instructions, sum.flop, f.simd, f.sve, f.ipc,
                 f.gips);
    else if (synth_has_threads(&s.model->options))
        snprintf(row, sizeof row, "   %.4f -- --", f.seconds);
    else
        snprintf(row, sizeof row, "   %.4f %.4f %.4f", f.seconds, (double)busy / 1e6, (double)threads / 1e4);
    synth_put(s.out, row);
    put_name(s);
}

static struct synth_cost cost_of(struct scope s, uint32_t first_region, uint32_t end_region) {
    struct synth_cost sum = {0}, costs[SYNTH_MAX_THREADS];
    for (uint32_t rank = 0; rank < s.model->options.ranks; rank++)
        for (uint32_t region = first_region; holds(s.rank, rank) && region < end_region; region++) {
            synth_thread_costs(s.model, (struct synth_process){0, rank}, region, costs);
            for (uint32_t t = 0; t < s.model->options.threads; t++)
                if (holds(s.thread, t))
                    sum.cost += costs[t].cost, sum.barrier += costs[t].barrier;
        }
    return sum;
}

static void put_cost(struct scope s, struct synth_cost row, uint64_t total) {
    char text[64];
    snprintf(text, sizeof text, "   %" PRIu64 " %.4f ", row.cost, 100 * (double)row.cost / (double)total);
    synth_put(s.out, text);
    if (synth_has_threads(&s.model->options))
        synth_put_number(s.out, row.barrier);
    else
        synth_put(s.out, "--");
}

static void put_cost_row(struct scope s, enum table table, uint32_t region, uint64_t total) {
    struct synth_cost row = cost_of(s, region, region + 1);
    uint32_t first = synth_first_line(region);
    char name[SYNTH_NAME_SIZE];
    synth_region_name(s.model, region, name);
    put_cost(s, table == LOOPS ? (struct synth_cost){row.cost - row.barrier, 0} : row, total);
    if (table == PROCEDURES)
        synth_put_line(s.out, " %u %u   %s", first, first + 9, name);
    else if (table == LOOPS)
        synth_put_line(s.out, " 1 DO SERIAL %u %u   %s", first + 1, first + 8, name);
    else
        synth_put_line(s.out, " %u   %s", first + 1, name);
}

static void put_costs(struct scope s, enum table table) {
    static const char *const headings[] = {[PROCEDURES] = "Start End", "Nest Kind Exec Start End", "Line"};
    static const char *const blanks[] = {[PROCEDURES] = " -- --", " -- -- -- -- --", " --"};
    struct synth_cost total = cost_of(s, 0, s.model->options.regions);
    synth_put_line(s.out, "\n   ********");
    put_name(s);
    synth_put_line(s.out, "   ********\n\n   Cost %% Barrier %s\n   --------", headings[table]);
    put_cost(s, total, total.cost);
    synth_put(s.out, blanks[table]);
    put_name(s);
    for (uint32_t region = 0; region < at_most(s.model->options.regions, MOST_ROWS); region++)
        put_cost_row(s, table, region, total.cost);
}

static void put_section(struct scope s, enum table table, const char *title) {
    void (*put)(struct scope, enum table) = table <= MONITOR ? put_figures : put_costs;
    const struct synth_options *o = &s.model->options;
    synth_put_line(s.out, RULE "\n%s", title);
    put(s, table);
    for (s.rank = 0; s.rank < at_most(o->ranks, MOST_PROCESSES); s.rank++) {
        s.thread = ALL;
        put(s, table);
        for (s.thread = 0; synth_has_threads(o) && s.thread < o->threads; s.thread++)
            put(s, table);
    }
}

static void put_graph(struct scope s) {
    s.thread = synth_has_threads(&s.model->options) ? s.thread : ALL;
    put_name(s);
    synth_put_line(s.out, "   | 0%% <0> main [0 / %" PRIu64 "]",
                   cost_of(s, 0, s.model->options.regions).cost);
    for (uint32_t region = 0; region < s.model->options.regions; region++) {
        char name[SYNTH_NAME_SIZE];
        synth_region_name(s.model, region, name);
        synth_put_line(s.out, "   | 0%%   <1> %s [%" PRIu64 "]", name, cost_of(s, region, region + 1).cost);
    }
}

static void put_header(const struct synth_model *m, struct synth_output *out) {
    static const char *const programs[] = {[SYNTH_HYBRID] = "MPI & Thread (OpenMP)",
                                           [SYNTH_FLAT] = "MPI",
                                           [SYNTH_THREADS] = "Thread (OpenMP)",
                                           [SYNTH_SERIAL] = "SERIAL"};
    const struct synth_options *o = &m->options;
    synth_put_line(out, "Fujitsu Instant Performance Profiler Version 4.2.5");
    synth_put_line(out, "   Measured time : Sat Jan  1 00:%02u:00 2000", m->run);
    if (o->no_frequency)
        synth_put_line(out, "   CPU frequency : Process 0 - %u  -- (MHz)", o->ranks - 1);
    else
        synth_put_line(out, "   CPU frequency : Process 0 - %u  %u (MHz)", o->ranks - 1, m->chip->mhz);
    synth_put_line(out, "   Type of program : %s", programs[o->layout]);
    synth_put_line(out, "   Average at sampling interval : %d.0 (ms)", SYNTH_SAMPLE_MS);
    if (synth_has_mpi(o))
        synth_put_line(out, "   Virtual coordinate : (%u, 0, 0)", (o->ranks - 1) / o->ranks_per_node + 1);
}

void synth_write_fipp_text(const struct synth_model *model, struct synth_output *out) {
    struct scope s = {model, out, ALL, ALL};
    put_header(model, out);
    put_section(s, TIMES, "Time statistics\n   Elapsed(s) User(s) System(s)\n   --------");
    put_section(
        s, MONITOR,
        "Performance monitor event:statistics\n"
        "   Execution Floating-point Mem throughput Effective Floating-point SIMD inst. SVE operation\n"
        "   time(s) GFLOPS peak ratio(%) (GB/s) instruction operation rate(%) rate(%) IPC GIPS\n   --------");
    put_section(s, PROCEDURES, "Procedures profile (Total thread cost basis)");
    put_section(s, LOOPS, "Loops profile (Total thread cost basis)");
    put_section(s, LINES, "Lines profile (Total thread cost basis)");
    synth_put_line(out, RULE "\nCall graph");
    for (s.rank = 0; s.rank < at_most(model->options.ranks, MOST_PROCESSES); s.rank++)
        for (s.thread = 0; s.thread < model->options.threads; s.thread++)
            put_graph(s);
    synth_put_line(out, RULE);
}
