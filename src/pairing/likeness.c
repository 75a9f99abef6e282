#include "pairing/likeness.h"

#include "base/memory.h"
#include "base/number.h"

#include <math.h>
#include <string.h>

/* In GB/s. Below it, the traffic is that of starting up. */
enum { LEAST_THROUGHPUT = 1 };

void px_add_clause(px_buffer *text, const char *format, ...) {
    if (!text)
        return;
    va_list arguments;
    va_start(arguments, format);
    px_buffer_put(text, text->length ? "; " : "");
    px_buffer_vprintf(text, format, arguments);
    va_end(arguments);
}

bool px_add_likeness_figures(px_strings *figures) {
    static const char *const names[] = {"calls", "flop", "gflops", "instructions", "gips"};
    for (size_t i = 0; i < PX_COUNT(names); i++)
        if (px_strings_add_text(figures, names[i]) == PX_NONE)
            return false;
    return true;
}

static const px_summary *job_of(const px_pairing *pair, int side) {
    return &pair->matching->jobs[pair->jobs[side]];
}

static size_t row_of(const px_pairing *pair, int side) {
    return px_matched_row(pair->matching, pair->region, pair->jobs[side]);
}

double px_paired_figure(const px_pairing *pair, int side, const char *name) {
    return px_matched_cell(pair->matching, pair->region, pair->jobs[side], name);
}

/* False for NaN. */
static bool far_apart(double a, double b, double percent) {
    return a > b * (1 + percent / 100) || b > a * (1 + percent / 100);
}

static void say_cost_of(const px_pairing *pair, const char *unit, double more, px_buffer *text) {
    double cost =
        px_paired_figure(pair, 1, "elapsed_median") / px_paired_figure(pair, 0, "elapsed_median") / more;
    if (text && isfinite(cost) && cost > 0)
        px_buffer_printf(text, ", and each %s takes %s x as long", unit, px_rounded(cost, 3).text);
}

static bool calls_differ(const px_pairing *pair, px_buffer *text) {
    double before = px_paired_figure(pair, 0, "calls"), after = px_paired_figure(pair, 1, "calls");
    if (!far_apart(before, after, job_of(pair, 0)->limits.same_percent))
        return false;
    px_add_clause(text, "the calls differ: %s has %s against %s", pair->names[1], px_fixed(after, 0).text,
                  px_fixed(before, 0).text);
    say_cost_of(pair, "call", after / before, text);
    return true;
}

bool px_lacks_ranks(const px_summary *job) {
    double present = 0;
    for (size_t row = 0; row < job->job->row_count && present < job->process_count; row++)
        present = fmax(present, px_cell(job->job, "processes", row));
    return present > 0 && present < job->process_count;
}

static double threads_of(const px_summary *job) {
    return job->process_count * job->mean_threads;
}

bool px_pairs_by_thread(const px_pairing *pair) {
    const px_summary *a = job_of(pair, 0), *b = job_of(pair, 1);
    return !a->extent != !b->extent && threads_of(a) != threads_of(b);
}

/* A text report prints only rates, each process's own, so they go with the mean time. */
double px_paired_total(const px_pairing *pair, int side, const char *count, const char *billions_a_second) {
    double counted = px_paired_figure(pair, side, count);
    if (isnan(counted) && billions_a_second)
        counted = 1e9 * px_paired_figure(pair, side, billions_a_second) *
                  px_paired_figure(pair, side, "elapsed_mean");
    return px_pairs_by_thread(pair) ? counted / threads_of(job_of(pair, side)) : counted;
}

/* Where under one instruction in a hundred is arithmetic, flop is no measure of the work. */
static bool computes(const px_pairing *pair, int side) {
    double flop = px_paired_total(pair, side, "flop", "gflops");
    return flop > 0 && !(flop < px_paired_total(pair, side, "instructions", "gips") / 100);
}

static bool sizes_differ(const px_pairing *pair, px_buffer *text) {
    const px_summary *a = job_of(pair, 0), *b = job_of(pair, 1);
    bool threads_told =
        a->samples.sampler != PX_BY_FOLDED && b->samples.sampler != PX_BY_FOLDED && !a->summed && !b->summed;
    if (a->process_count == b->process_count && (a->most_threads == b->most_threads || !threads_told))
        return false;
    px_add_clause(text, "%s: %s processes x %zu threads against %s x %zu",
                  !a->extent != !b->extent ? "the files hold different parts of their jobs"
                                           : "the jobs differ in size",
                  px_fixed(a->process_count, 0).text, a->most_threads, px_fixed(b->process_count, 0).text,
                  b->most_threads);
    return true;
}

double px_paired_ratio(const px_pairing *pair, const char *count, const char *rate) {
    return px_paired_total(pair, 1, count, rate) / px_paired_total(pair, 0, count, rate);
}

static double traffic_of(const px_pairing *pair, int side) {
    double bytes =
        px_paired_figure(pair, side, "memory_throughput") * px_paired_figure(pair, side, "elapsed_median");
    return px_pairs_by_thread(pair) ? bytes / threads_of(job_of(pair, side)) : bytes;
}

/* A smaller problem has fewer instructions, flop and bytes alike. Tuning saves instructions on the same
 * bytes, or, where the caches hold them, does about the same arithmetic in fewer. */
static bool seems_tuned(const px_pairing *pair, bool by_flop) {
    double percent = job_of(pair, 0)->limits.unlike_work_percent,
           flop = px_paired_ratio(pair, "flop", "gflops"),
           instructions = px_paired_ratio(pair, "instructions", "gips"),
           bytes = traffic_of(pair, 1) / traffic_of(pair, 0);
    bool streams = px_paired_figure(pair, 0, "memory_throughput") >= LEAST_THROUGHPUT && bytes > 0;
    if (!(instructions < 1) || !far_apart(instructions, 1, percent))
        return false;
    if (streams && !far_apart(bytes, 1, percent))
        return true;
    return by_flop ? flop > instructions && far_apart(flop, instructions, 2 * percent) &&
                         !far_apart(flop, 1, 5 * percent)
                   : !streams || far_apart(bytes, instructions, percent);
}

/* Tuning changes the instructions more than the flop, and so does waiting in jobs of another size. */
static bool work_differs(const px_pairing *pair, px_buffer *text) {
    double more = px_paired_ratio(pair, "flop", "gflops"), expected = pair->growth > 0 ? pair->growth : 1;
    bool by_flop = !isnan(more) && (computes(pair, 0) || computes(pair, 1));
    if (!by_flop && sizes_differ(pair, NULL))
        return false;
    if (!by_flop)
        more = px_paired_ratio(pair, "instructions", "gips");
    if (!far_apart(more, expected, job_of(pair, 0)->limits.unlike_work_percent) ||
        px_lacks_ranks(job_of(pair, 0)) || px_lacks_ranks(job_of(pair, 1)) ||
        (pair->allows_tuning && seems_tuned(pair, by_flop)))
        return false;
    const char *measure = by_flop ? "flop" : "instructions";
    if (isinf(more))
        px_add_clause(text, "the work differs: %s has no %s", pair->names[0], measure);
    else
        px_add_clause(text, "the work differs: %s does %s x the %s%s", pair->names[1],
                      px_rounded(more, 3).text, measure, px_pairs_by_thread(pair) ? " in each thread" : "");
    if (!sizes_differ(pair, NULL))
        say_cost_of(pair, by_flop ? "flop" : "instruction", more, text);
    return true;
}

static bool fact_differs(const px_pairing *pair, const char *name, const char *unit, px_buffer *text) {
    const char *a = px_get_attribute(job_of(pair, 0)->about, name),
               *b = px_get_attribute(job_of(pair, 1)->about, name);
    if (!*a || !*b || strcmp(a, b) == 0)
        return false;
    px_add_clause(text, "the machines differ: %s%s against %s%s", a, unit, b, unit);
    return true;
}

double px_clock_ratio(const px_pairing *pair) {
    double before = px_paired_figure(pair, 0, "hardware_hz"),
           after = px_paired_figure(pair, 1, "hardware_hz");
    return far_apart(before, after, job_of(pair, 0)->limits.same_percent) &&
                   !fact_differs(pair, "cpu", "", NULL)
               ? after / before
               : 1;
}

/* A header's clock, or else the one that the cycles show. */
static bool clocks_differ(const px_pairing *pair, px_buffer *text) {
    if (px_clock_ratio(pair) == 1)
        return fact_differs(pair, "clock_mhz", " MHz", text);
    bool stated = *px_get_attribute(job_of(pair, 0)->about, "clock_mhz") &&
                  *px_get_attribute(job_of(pair, 1)->about, "clock_mhz");
    px_add_clause(text, "the machines differ: the clock %s from %s to %s GHz%s",
                  px_clock_ratio(pair) < 1 ? "fell" : "rose",
                  px_fixed(px_paired_figure(pair, 0, "hardware_hz") / 1e9, 1).text,
                  px_fixed(px_paired_figure(pair, 1, "hardware_hz") / 1e9, 1).text,
                  stated ? "" : " (by the cycles of the fastest thread, unless that slept)");
    return true;
}

/* More nodes for a job of the same size give each process more of the machine. */
static bool machines_differ(const px_pairing *pair, px_buffer *text) {
    return fact_differs(pair, "cpu", "", text) || clocks_differ(pair, text) ||
           (!sizes_differ(pair, NULL) && fact_differs(pair, "num_nodes", " nodes", text));
}

static bool run_is_disturbed(const px_summary *job, size_t row, size_t run) {
    double median = px_cell(job->job, "elapsed_median", row);
    px_span ranks = job->ranks ? px_ranks_of(job, row) : (px_span){0};
    for (size_t rank = ranks.first; rank < ranks.end; rank++)
        if (px_is_disturbed(job, rank, run))
            return true;
    return fabs(px_job_time(job, row, run) - median) > job->limits.disturbed_percent / 100 * median;
}

static bool side_is_disturbed(const px_pairing *pair, int side, px_buffer *text) {
    const px_summary *job = job_of(pair, side);
    size_t disturbed = 0;
    for (size_t run = 0; run < job->run_count; run++)
        disturbed += run_is_disturbed(job, row_of(pair, side), run);
    if (disturbed)
        px_add_clause(text, "%s was disturbed in %zu of %zu runs", pair->names[side], disturbed,
                      job->run_count);
    return disturbed > 0;
}

static bool side_is_mixed(const px_pairing *pair, int side, px_buffer *text) {
    const px_summary *job = job_of(pair, side);
    if (!job->unlike && (!job->ranks || px_runs_alike(job, row_of(pair, side))))
        return false;
    px_add_clause(text, "the runs of %s did not all do the same work ('proffx check' names them)",
                  pair->names[side]);
    return true;
}

static bool side_is_unsteady(const px_pairing *pair, int side, px_buffer *text) {
    const px_summary *job = job_of(pair, side);
    if (!job->ranks || !px_is_unsteady(job, row_of(pair, side)))
        return false;
    px_add_clause(text, "the times of %s are too unsteady to show a small change", pair->names[side]);
    return true;
}

/* A test is of both jobs, or of each. */
static const struct {
    px_unlike kind;
    const char *name;
    bool (*of_both)(const px_pairing *pair, px_buffer *text);
    bool (*of_each)(const px_pairing *pair, int side, px_buffer *text);
} tests[] = {
    {PX_UNLIKE_RUNS, "runs", NULL, side_is_mixed},
    {PX_UNLIKE_CALLS, "calls", calls_differ, NULL},
    {PX_UNLIKE_WORK, "work", work_differs, NULL},
    {PX_UNLIKE_SIZE, "size", sizes_differ, NULL},
    {PX_UNLIKE_MACHINE, "machine", machines_differ, NULL},
    {PX_UNLIKE_DISTURBED, "disturbed", NULL, side_is_disturbed},
    {PX_UNLIKE_UNSTEADY, "unsteady", NULL, side_is_unsteady},
};

static bool holds(size_t test, const px_pairing *pair, px_buffer *text) {
    if (tests[test].of_both)
        return tests[test].of_both(pair, text);
    bool first = tests[test].of_each(pair, 0, text);
    return tests[test].of_each(pair, 1, text) || first;
}

unsigned px_unlikeness(const px_pairing *pair, unsigned kinds, px_buffer *text) {
    unsigned found = 0;
    if (row_of(pair, 0) == PX_ABSENT || row_of(pair, 1) == PX_ABSENT)
        return 0;
    for (size_t i = 0; i < PX_COUNT(tests); i++)
        if (kinds & tests[i].kind && holds(i, pair, text))
            found |= tests[i].kind;
    return found;
}

/* Size and machine are the same for all regions. */
static void say_where(const px_pairing *pair, unsigned kinds, size_t others, px_buffer *text) {
    if (!(kinds & ~(unsigned)(PX_UNLIKE_SIZE | PX_UNLIKE_MACHINE)))
        return;
    px_buffer_printf(text, " (in '%.200s'", pair->matching->regions[pair->region].name);
    if (others)
        px_buffer_printf(text, "; see also %zu more region%s", others, others == 1 ? "" : "s");
    px_buffer_put(text, ")");
}

void px_warn_of_unlikeness(px_pairing pair, unsigned kinds, proffx_table *table) {
    px_pairing first = pair;
    px_buffer text = {0};
    size_t count = 0;
    /* The whole program's figures are diluted by what no region holds, so a marked region speaks first. */
    for (; pair.region < pair.matching->count; pair.region++)
        if (px_unlikeness(&pair, kinds, NULL) &&
            (count++ == 0 || strcmp(pair.matching->regions[first.region].name, "all") == 0))
            first = pair;
    if (count == 0 || !table)
        return;
    say_where(&first, px_unlikeness(&first, kinds, &text), count - 1, &text);
    table->failed |= text.failed;
    px_table_warn(table, PX_W_unlike_jobs, "%s", px_buffer_text(&text));
    px_buffer_clear(&text);
}

void px_name_unlikeness(unsigned kinds, px_buffer *text) {
    for (size_t i = 0; i < PX_COUNT(tests); i++)
        if (kinds & tests[i].kind)
            px_buffer_printf(text, "%s%s", text->length ? "," : "", tests[i].name);
}
