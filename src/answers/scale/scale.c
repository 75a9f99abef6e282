/* Speed-up and efficiency over jobs of different sizes, and Amdahl's law fitted to them. */
#include "answers/scale/factors.h"
#include "answers/scale/speedups.h"
#include "base/memory.h"
#include "base/number.h"
#include "pairing/job_warnings.h"
#include "pairing/likeness.h"
#include "query/ask/query.h"
#include "stats/statistics.h"
#include "summary/gather.h"
#include "table/mpi_parts.h"

#include <math.h>
#include <string.h>

/* A fit is good if it misses no measured time by more than this many percent. */
#define GOOD_FIT 10

/* The jobs that have the same processes and threads. */
typedef struct job_size {
    px_span jobs;
    double processes, threads;
} job_size;

typedef struct scaler {
    px_rulebook rules;
    px_strings figures;    /* those asked of each job */
    px_summary *summaries; /* smallest first */
    size_t job_count;
    job_size *sizes; /* likewise */
    size_t count;
    bool weak;
    px_matching matching;
    double *times, *x, *y, *weights; /* one of each for every size */
    double *repeats;                 /* room for a value of every job */
    proffx_table *table, *fits, *losses;
} scaler;

static double processes_of(const px_summary *job) {
    return fmax(job->process_count, 1);
}

static double cores(const px_summary *job) {
    return processes_of(job) * job->mean_threads;
}

static int compare_sizes(const px_summary *x, const px_summary *y) {
    return cores(x) != cores(y) ? PX_ORDER(cores(x), cores(y)) : PX_ORDER(processes_of(x), processes_of(y));
}

/* The order of the arguments decides nothing. */
static int compare_jobs(const void *a, const void *b) {
    const px_summary *x = a, *y = b;
    int order = compare_sizes(x, y);
    return order ? order : strcmp(x->name, y->name);
}

static double growth(const scaler *state, size_t size) {
    return cores(&state->summaries[state->sizes[size].jobs.first]) / cores(state->summaries);
}

/* Strong scaling: time = serial + parallel / n. Weak: the serial part grows with the problem, time = parallel
 * + serial x n. Both are lines in this. */
static double abscissa(const scaler *state, size_t size) {
    return state->weak ? growth(state, size) : 1 / growth(state, size);
}

/* Weighted so that relative errors count: the largest jobs have the shortest times. */
static bool fit_times(const scaler *state, px_line *line, size_t *sizes) {
    size_t points = 0;
    *sizes = 0;
    for (size_t size = 0; size < state->count; size++) {
        if (!(state->times[size] > 0))
            continue;
        state->x[points] = abscissa(state, size);
        state->y[points] = state->times[size];
        state->weights[points] = 1 / (state->times[size] * state->times[size]);
        *sizes += points == 0 || state->x[points] != state->x[points - 1];
        points++;
    }
    return px_fit_line(state->x, state->y, state->weights, points, line);
}

static void put_fit(const scaler *state, size_t region, const px_line *line, size_t sizes) {
    double worst = 0,
           serial = (state->weak ? line->slope : line->intercept) / (line->intercept + line->slope);
    for (size_t size = 0; size < state->count; size++)
        worst = fmax(
            worst,
            100 * fabs((line->intercept + line->slope * abscissa(state, size)) / state->times[size] - 1));
    bool judged = sizes > 2, physical = serial > -0.01 && serial <= 1;
    px_add_matched_row(&state->matching, region, state->fits);
    px_set_real(state->fits, PX_FITS.serial_part, 100 * serial);
    px_set_real(state->fits, PX_FITS.speedup_limit, serial > 0 && physical ? 1 / serial : NAN);
    px_set_real(state->fits, PX_FITS.r_squared, judged ? line->r_squared : NAN);
    px_set_real(state->fits, PX_FITS.worst_error, judged ? worst : NAN);
    px_set_text(state->fits, PX_FITS.quality,
                !physical           ? "poor"
                : !judged           ? "unknown"
                : worst <= GOOD_FIT ? "good"
                                    : "poor");
    px_set_text(state->fits, PX_FITS.note,
                serial > 1         ? "the time grows faster than any serial part explains"
                : !physical        ? "better than linear, which Amdahl's law cannot describe"
                : !judged          ? "two sizes always fit; add a third"
                : worst > GOOD_FIT ? "a fixed serial part does not explain these times; do not extrapolate"
                                   : NULL);
}

/* The median of a figure over those of the jobs that have it. */
static double median_over(const scaler *state, size_t region, px_span jobs, const char *name, size_t *count) {
    *count = 0;
    for (size_t job = jobs.first; job < jobs.end; job++) {
        state->repeats[*count] = px_matched_cell(&state->matching, region, job, name);
        *count += !isnan(state->repeats[*count]);
    }
    return px_median(state->repeats, *count);
}

/* Of all the jobs with the fewest cores, however they split them into processes. */
static px_span smallest_jobs(const scaler *state) {
    size_t end = 1;
    while (end < state->job_count && cores(&state->summaries[end]) == cores(state->summaries))
        end++;
    return (px_span){0, end};
}

/* Holds a job against the smallest. */
static px_pairing pairing(const scaler *state, size_t region, size_t job) {
    const px_summary *jobs = state->summaries;
    return (px_pairing){&state->matching,
                        region,
                        {0, job},
                        {jobs->name, jobs[job].name},
                        state->weak ? cores(&jobs[job]) / cores(jobs) : 1,
                        false};
}

static void put_unlikeness(const scaler *state, size_t region, px_span jobs) {
    unsigned kinds = 0;
    px_buffer names = {0};
    for (size_t job = jobs.first; job < jobs.end; job++) {
        px_pairing pair = pairing(state, region, job);
        kinds |= px_unlikeness(&pair, PX_UNLIKE_CALLS | PX_UNLIKE_WORK | PX_UNLIKE_MACHINE, NULL);
        pair.jobs[0] = job;
        kinds |= px_unlikeness(&pair, PX_UNLIKE_DISTURBED | PX_UNLIKE_RUNS, NULL);
    }
    px_name_unlikeness(kinds, &names);
    px_set_buffer(state->table, PX_SCALE.unlike, &names);
}

static void put_size(const scaler *state, size_t region, size_t size, double smallest, const px_line *line) {
    const job_size *which = &state->sizes[size];
    size_t jobs;
    double time = median_over(state, region, which->jobs, "elapsed_median", &jobs),
           speedup = smallest / time * (state->weak ? growth(state, size) : 1);
    px_add_matched_row(&state->matching, region, state->table);
    px_set_count(state->table, PX_SCALE.processes, (uint64_t)which->processes);
    px_set_real(state->table, PX_SCALE.threads, which->threads);
    px_set_real(state->table, PX_SCALE.elapsed_time, time);
    px_set_real(state->table, PX_SCALE.speedup, speedup);
    px_set_real(state->table, PX_SCALE.efficiency, 100 * speedup / growth(state, size));
    px_set_real(state->table, PX_SCALE.fitted_time, line->intercept + line->slope * abscissa(state, size));
    px_set_count(state->table, PX_SCALE.jobs, jobs);
    put_unlikeness(state, region, which->jobs);
    px_put_factors(&(px_scaling){&state->matching, region, smallest_jobs(state), which->jobs,
                                 growth(state, size), state->weak, 100 * speedup / growth(state, size),
                                 state->repeats},
                   state->table, size + 1 == state->count ? state->losses : NULL);
}

static void scale_region(const scaler *state, size_t region) {
    px_line line = {NAN, NAN, NAN};
    size_t count;
    double smallest = median_over(state, region, smallest_jobs(state), "elapsed_median", &count);
    for (size_t size = 0; size < state->count; size++)
        state->times[size] = median_over(state, region, state->sizes[size].jobs, "elapsed_median", &count);
    if (fit_times(state, &line, &count))
        put_fit(state, region, &line, count);
    if (isnan(smallest))
        px_table_warn(state->table, PX_W_no_base,
                      "the smallest job has no region '%.200s', so it has no speed-up",
                      state->matching.regions[region].name);
    for (size_t size = 0; size < state->count; size++)
        put_size(state, region, size, smallest, &line);
}

static void warn_of_job(const scaler *state, size_t index) {
    const px_summary *job = &state->summaries[index];
    if (strcmp(job->format, state->summaries->format) != 0)
        px_table_warn(state->table, PX_W_unlike_kinds, "the jobs are of different kinds (%s and %s)",
                      state->summaries->form, job->form);
    if (px_lacks_ranks(job))
        px_table_warn(state->table, PX_W_processes_left_out,
                      "%.300s counts as a job of %s processes, but its times are those of the "
                      "ranks that it holds, and a missing one may have been slower",
                      job->name, px_fixed(job->process_count, 0).text);
    px_warn_of_unlikeness(pairing(state, 0, index), PX_UNLIKE_MACHINE, state->table);
}

/* The largest job that differs stands for the rest, which the column `unlike` marks. */
static void warn_of_jobs(const scaler *state) {
    px_pass_on_job_warnings(state->summaries, state->job_count, NULL, state->table);
    for (size_t job = 0; job < state->job_count; job++)
        warn_of_job(state, job);
    size_t before = proffx_table_warning_count(state->table);
    for (size_t job = state->job_count; --job > 0 && proffx_table_warning_count(state->table) == before;)
        px_warn_of_unlikeness(pairing(state, 0, job), PX_UNLIKE_CALLS | PX_UNLIKE_WORK, state->table);
    if (proffx_table_warning_count(state->table) > before)
        px_table_warn(
            state->table, PX_W_scaling_assumed, "%s",
            state->weak
                ? "weak scaling assumes that the work grows with the cores"
                : "strong scaling assumes the same work in all jobs; if it grows with the cores, add --weak");
    if (state->count < state->job_count)
        px_table_warn(state->table, PX_W_repeats,
                      "jobs of equal size are taken as repeats: their row has the median time");
}

static void group_by_size(scaler *state) {
    px_sort(state->summaries, state->job_count, sizeof *state->summaries, compare_jobs);
    for (size_t job = 0; job < state->job_count; job++) {
        const px_summary *summary = &state->summaries[job];
        if (job == 0 || compare_sizes(summary - 1, summary) != 0)
            state->sizes[state->count++] =
                (job_size){{job, job}, processes_of(summary), summary->mean_threads};
        state->sizes[state->count - 1].jobs.end++;
    }
}

static proffx_status gather_jobs(scaler *state, const px_job_list *list, proffx_error *error) {
    for (size_t i = 0; i < state->job_count; i++) {
        PX_TRY(px_summary_gather_listed(
            &state->summaries[i], list, i,
            &(px_summary_request){.rules = &state->rules, .figures = &state->figures}, error));
        px_summary_drop_ranks(&state->summaries[i]);
        if (state->summaries[i].summed)
            return px_fail(error, PROFFX_ERROR_INPUT,
                           "%.300s adds up its threads, so its size is unknown; use 'proffx compare', or "
                           "measure with 'proffx record'",
                           state->summaries[i].name);
        if (state->summaries[i].extent)
            return px_fail(error, PROFFX_ERROR_INPUT,
                           "%.300s holds %s, whose size it does not tell; scaling needs that job's CSV files",
                           state->summaries[i].name, state->summaries[i].extent);
    }
    group_by_size(state);
    if (growth(state, state->count - 1) == 1)
        return px_fail(
            error, PROFFX_ERROR_INPUT,
            "all the jobs use %s cores, so nothing scales; 'proffx diff' compares jobs of one size",
            px_fixed(cores(state->summaries), 0).text);
    return PROFFX_OK;
}

static proffx_status scale(scaler *state, const px_job_list *list, const proffx_query *query,
                           proffx_error *error) {
    if (state->job_count < 2)
        return px_fail(error, PROFFX_ERROR_ARGUMENT, "scaling needs at least two jobs");
    if (!state->summaries || !state->sizes || !state->times || !px_add_likeness_figures(&state->figures))
        return px_no_memory(error);
    state->x = state->times + state->job_count;
    state->y = state->x + state->job_count;
    state->weights = state->y + state->job_count;
    state->repeats = state->weights + state->job_count;
    PX_TRY(px_rulebook_load(&state->rules, error));
    PX_TRY(gather_jobs(state, list, error));
    PX_TRY(px_match_regions(&state->matching, state->summaries, state->job_count, query, error));
    warn_of_jobs(state);
    px_table_declare(state->table, &PX_SCALE.schema, px_matched_variant(&state->matching));
    px_table_declare(state->fits, &PX_FITS.schema, px_matched_variant(&state->matching));
    px_table_declare(state->losses, &PX_LOSSES.schema, px_matched_variant(&state->matching));
    px_table_set_text_attribute(state->table, "scaling", state->weak ? "weak" : "strong");
    for (size_t region = 0; region < state->matching.count; region++)
        scale_region(state, region);
    return PROFFX_OK;
}

static proffx_status scale_listed(const px_job_list *list, size_t count, const proffx_query *query,
                                  unsigned flags, proffx_table **table, proffx_error *error) {
    scaler state = {.job_count = count,
                    .weak = flags & PROFFX_WEAK,
                    .table = px_table_new(PX_SCALE.schema.kind),
                    .fits = px_table_new(PX_FITS.schema.kind),
                    .losses = px_table_new(PX_LOSSES.schema.kind)};
    state.summaries = px_zeroed(count, sizeof *state.summaries);
    state.sizes = px_zeroed(count, sizeof *state.sizes);
    state.times = px_zeroed(count, 5 * sizeof *state.times);
    proffx_status status = scale(&state, list, px_query_or_default(query), error);
    px_table_add_part(state.table, state.fits);
    px_table_add_part(state.table, state.losses);
    px_add_speedups(state.table);
    for (size_t i = 0; state.summaries && i < count; i++)
        px_summary_clear(&state.summaries[i]);
    px_matching_clear(&state.matching);
    free(state.summaries);
    free(state.sizes);
    free(state.times);
    px_strings_clear(&state.figures);
    px_rulebook_clear(&state.rules);
    return px_table_finish(state.table, status, table, error);
}

proffx_status proffx_scale(const proffx_profile *const *profiles, size_t count, const proffx_query *query,
                           unsigned flags, proffx_table **table, proffx_error *error) {
    return scale_listed(&(px_job_list){.profiles = profiles}, count, query, flags, table, error);
}

proffx_status proffx_scale_paths(const char *const *paths, size_t count, const proffx_options *options,
                                 const proffx_query *query, unsigned flags, proffx_table **table,
                                 proffx_error *error) {
    return scale_listed(&(px_job_list){.paths = paths, .options = options}, count, query, flags, table,
                        error);
}
