/* Speed-up and efficiency over jobs of different sizes, and Amdahl's law fitted to them. */
#include "analysis/gather.h"
#include "analysis/matching.h"
#include "analysis/shown.h"
#include "analysis/statistics.h"
#include "base/memory.h"
#include "base/number.h"
#include "query/query.h"

#include <math.h>
#include <string.h>

/* A fit is good if it misses no measured time by more than this many percent. */
#define GOOD_FIT 10

typedef struct sized_job {
    const px_summary *summary;
    double processes, threads;
} sized_job;

typedef struct scaler {
    px_rulebook rules;
    px_summary *summaries;
    sized_job *jobs; /* smallest first */
    size_t count;
    bool weak;
    px_matching matching;
    double *times, *x, *y, *weights; /* one of each for every job */
    proffx_table *table, *fits;
} scaler;

static double cores(const sized_job *job) {
    return job->processes * job->threads;
}

static int compare_sizes(const void *a, const void *b) {
    const sized_job *x = a, *y = b;
    return cores(x) != cores(y) ? PX_ORDER(cores(x), cores(y)) : PX_ORDER(x->summary, y->summary);
}

static double growth(const scaler *state, size_t job) {
    return cores(&state->jobs[job]) / cores(state->jobs);
}

/* Strong scaling: time = serial + parallel / n. Weak: the serial part grows with the problem, time = parallel
 * + serial x n. Both are lines in this. */
static double abscissa(const scaler *state, size_t job) {
    return state->weak ? growth(state, job) : 1 / growth(state, job);
}

/* Weighted so that relative errors count: the largest jobs have the shortest times. */
static bool fit_times(const scaler *state, px_line *line, size_t *sizes) {
    size_t points = 0;
    *sizes = 0;
    for (size_t job = 0; job < state->count; job++) {
        if (!(state->times[job] > 0))
            continue;
        state->x[points] = abscissa(state, job);
        state->y[points] = state->times[job];
        state->weights[points] = 1 / (state->times[job] * state->times[job]);
        *sizes += points == 0 || state->x[points] != state->x[points - 1];
        points++;
    }
    return px_fit_line(state->x, state->y, state->weights, points, line);
}

static void put_fit(const scaler *state, size_t region, const px_line *line, size_t sizes) {
    double worst = 0,
           serial = (state->weak ? line->slope : line->intercept) / (line->intercept + line->slope);
    for (size_t job = 0; job < state->count; job++)
        worst =
            fmax(worst,
                 100 * fabs((line->intercept + line->slope * abscissa(state, job)) / state->times[job] - 1));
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

static void scale_region(const scaler *state, size_t region) {
    px_line line = {NAN, NAN, NAN};
    size_t sizes;
    for (size_t job = 0; job < state->count; job++) {
        const px_summary *summary = state->jobs[job].summary;
        state->times[job] =
            px_cell(summary->job, "elapsed_median", px_matched_row(&state->matching, region, summary));
    }
    if (fit_times(state, &line, &sizes))
        put_fit(state, region, &line, sizes);
    if (isnan(state->times[0]))
        px_table_warn(state->table, "the smallest job has no region '%.200s', so it has no speed-up",
                      state->matching.regions[region].name);
    for (size_t job = 0; job < state->count; job++) {
        double speedup = state->times[0] / state->times[job] * (state->weak ? growth(state, job) : 1);
        px_add_matched_row(&state->matching, region, state->table);
        px_set_count(state->table, PX_SCALE.processes, (uint64_t)state->jobs[job].processes);
        px_set_real(state->table, PX_SCALE.threads, state->jobs[job].threads);
        px_set_real(state->table, PX_SCALE.elapsed_time, state->times[job]);
        px_set_real(state->table, PX_SCALE.speedup, speedup);
        px_set_real(state->table, PX_SCALE.efficiency, 100 * speedup / growth(state, job));
        px_set_real(state->table, PX_SCALE.fitted_time, line.intercept + line.slope * abscissa(state, job));
    }
}

static void note_job(scaler *state, size_t index) {
    px_summary *summary = &state->summaries[index];
    char prefix[96];
    px_summary_drop_ranks(summary);
    state->jobs[index] = (sized_job){summary, fmax(summary->process_count, 1), summary->mean_threads};
    snprintf(prefix, sizeof prefix,
             "the job of %s processes: ", px_fixed(state->jobs[index].processes, 0).text);
    px_pass_on_warnings(summary, prefix, state->table);
    if (strcmp(summary->format, state->summaries->format) != 0)
        px_table_warn(state->table, "the jobs are of different kinds (%s and %s)", state->summaries->format,
                      summary->format);
}

static proffx_status gather_jobs(scaler *state, const px_job_list *list, proffx_error *error) {
    for (size_t i = 0; i < state->count; i++) {
        PX_TRY(px_summary_gather_listed(&state->summaries[i], list, i,
                                        &(px_summary_request){.rules = &state->rules}, error));
        note_job(state, i);
    }
    px_sort(state->jobs, state->count, sizeof *state->jobs, compare_sizes);
    if (growth(state, state->count - 1) == 1)
        return px_fail(
            error, PROFFX_ERROR_INPUT,
            "all the jobs use %s cores, so nothing scales; 'proffx diff' compares jobs of one size",
            px_fixed(cores(state->jobs), 0).text);
    return PROFFX_OK;
}

static proffx_status scale(scaler *state, const px_job_list *list, const proffx_query *query,
                           proffx_error *error) {
    if (state->count < 2)
        return px_fail(error, PROFFX_ERROR_ARGUMENT, "scaling needs at least two jobs");
    if (!state->summaries || !state->jobs || !state->times)
        return px_no_memory(error);
    state->x = state->times + state->count;
    state->y = state->x + state->count;
    state->weights = state->y + state->count;
    PX_TRY(px_rulebook_load(&state->rules, error));
    PX_TRY(gather_jobs(state, list, error));
    PX_TRY(px_match_regions(&state->matching, state->summaries, state->count, &query->regions, error));
    px_table_declare(state->table, &PX_SCALE.schema, px_matched_variant(&state->matching));
    px_table_declare(state->fits, &PX_FITS.schema, px_matched_variant(&state->matching));
    px_table_set_text_attribute(state->table, "scaling", state->weak ? "weak" : "strong");
    for (size_t region = 0; region < state->matching.count; region++)
        scale_region(state, region);
    return PROFFX_OK;
}

static proffx_status scale_listed(const px_job_list *list, size_t count, const proffx_query *query,
                                  unsigned flags, proffx_table **table, proffx_error *error) {
    scaler state = {.count = count,
                    .weak = flags & PROFFX_WEAK,
                    .table = px_table_new(PX_SCALE.schema.kind),
                    .fits = px_table_new(PX_FITS.schema.kind)};
    state.summaries = px_zeroed(count, sizeof *state.summaries);
    state.jobs = px_zeroed(count, sizeof *state.jobs);
    state.times = px_zeroed(count, 4 * sizeof *state.times);
    proffx_status status = scale(&state, list, px_query_or_default(query), error);
    px_table_add_part(state.table, state.fits);
    px_add_speedups(state.table);
    for (size_t i = 0; state.summaries && i < count; i++)
        px_summary_clear(&state.summaries[i]);
    free(state.matching.regions);
    free(state.summaries);
    free(state.jobs);
    free(state.times);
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
