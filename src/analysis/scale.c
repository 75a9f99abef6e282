/* Speed-up and efficiency over jobs of different sizes, and Amdahl's law fitted to them. */
#include "analysis/matching.h"
#include "analysis/shown.h"
#include "analysis/statistics.h"
#include "base/memory.h"
#include "base/number.h"

#include <math.h>

/* A fit is good if it misses no measured time by more than this many percent. */
#define GOOD_FIT 10

typedef struct sized_job {
    const px_evidence *evidence;
    double processes, threads;
} sized_job;

typedef struct scaler {
    px_rulebook rules;
    px_evidence *evidence;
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

/* Ranks can have different numbers of threads. */
static double threads_per_process(const px_evidence *evidence) {
    double most = 0;
    for (size_t row = 0; !px_profile_printed(evidence->profile) && row < evidence->job->row_count; row++)
        if (px_region_at(evidence->job, row).spawn == 0)
            most = fmax(most, px_cell(evidence->job, "threads", row));
    px_outline outline = px_outline_at(evidence->profile, &evidence->view, 0);
    return most > 0 && outline.process_count ? most / (double)outline.process_count
                                             : (double)PX_MAX(outline.most_threads, 1);
}

static int compare_sizes(const void *a, const void *b) {
    const sized_job *x = a, *y = b;
    return cores(x) != cores(y) ? PX_ORDER(cores(x), cores(y)) : PX_ORDER(x->evidence, y->evidence);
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
    px_put_matched_keys(&state->matching, region, state->fits);
    px_table_put_f64(state->fits, 100 * serial);
    px_table_put_f64(state->fits, serial > 0 && physical ? 1 / serial : NAN);
    px_table_put_f64(state->fits, judged ? line->r_squared : NAN);
    px_table_put_f64(state->fits, judged ? worst : NAN);
    px_table_put_text(state->fits, !physical           ? "poor"
                                   : !judged           ? "unknown"
                                   : worst <= GOOD_FIT ? "good"
                                                       : "poor");
    px_table_put_text(state->fits,
                      serial > 1  ? "the time grows faster than any serial part explains"
                      : !physical ? "better than linear, which Amdahl's law cannot describe"
                      : !judged   ? "two sizes always fit; add a third"
                      : worst > GOOD_FIT
                          ? "a fixed serial part does not explain these times; do not extrapolate"
                          : NULL);
}

static void scale_region(const scaler *state, size_t region) {
    px_line line = {NAN, NAN, NAN};
    size_t sizes;
    for (size_t job = 0; job < state->count; job++) {
        const px_evidence *evidence = state->jobs[job].evidence;
        state->times[job] =
            px_cell(evidence->job, "elapsed_median", px_matched_row(&state->matching, region, evidence));
    }
    if (fit_times(state, &line, &sizes))
        put_fit(state, region, &line, sizes);
    if (isnan(state->times[0]))
        px_table_warn(state->table, "the smallest job has no region '%.200s', so it has no speed-up",
                      state->matching.regions[region].name);
    for (size_t job = 0; job < state->count; job++) {
        double speedup = state->times[0] / state->times[job] * (state->weak ? growth(state, job) : 1);
        px_put_matched_keys(&state->matching, region, state->table);
        px_table_put_u64(state->table, (uint64_t)state->jobs[job].processes);
        px_table_put_f64(state->table, state->jobs[job].threads);
        px_table_put_f64(state->table, state->times[job]);
        px_table_put_f64(state->table, speedup);
        px_table_put_f64(state->table, 100 * speedup / growth(state, job));
        px_table_put_f64(state->table, line.intercept + line.slope * abscissa(state, job));
    }
}

static void add_columns(const scaler *state) {
    px_add_matched_keys(&state->matching, state->table);
    px_table_add_key(state->table, "processes", PROFFX_TYPE_U64);
    px_table_add_key(state->table, "threads", PROFFX_TYPE_F64);
    px_table_add_column(state->table, "elapsed_time", PROFFX_TYPE_F64, "s");
    px_table_add_column(state->table, "speedup", PROFFX_TYPE_F64, NULL);
    px_table_add_column(state->table, "efficiency", PROFFX_TYPE_F64, "%");
    px_table_add_column(state->table, "fitted_time", PROFFX_TYPE_F64, "s");
    px_table_set_text_attribute(state->table, "scaling", state->weak ? "weak" : "strong");
    px_add_matched_keys(&state->matching, state->fits);
    px_table_add_column(state->fits, "serial_part", PROFFX_TYPE_F64, "%");
    px_table_add_column(state->fits, "speedup_limit", PROFFX_TYPE_F64, NULL);
    px_table_add_column(state->fits, "r_squared", PROFFX_TYPE_F64, NULL);
    px_table_add_column(state->fits, "worst_error", PROFFX_TYPE_F64, "%");
    px_table_add_column(state->fits, "quality", PROFFX_TYPE_STRING, NULL);
    px_table_add_column(state->fits, "note", PROFFX_TYPE_STRING, NULL);
}

static proffx_status gather_jobs(scaler *state, const proffx_profile *const *profiles, proffx_error *error) {
    for (size_t i = 0; i < state->count; i++) {
        px_evidence *evidence = &state->evidence[i];
        PX_TRY(px_evidence_gather(evidence, &state->rules, profiles[i], NULL, NULL, error));
        state->jobs[i] =
            (sized_job){evidence, fmax(px_process_count(evidence), 1), threads_per_process(evidence)};
        char prefix[96];
        snprintf(prefix, sizeof prefix,
                 "the job of %s processes: ", px_fixed(state->jobs[i].processes, 0).text);
        px_pass_on_warnings(evidence, prefix, state->table);
        if (profiles[i]->format != profiles[0]->format)
            px_table_warn(state->table, "the jobs are of different kinds (%s and %s)",
                          profiles[0]->format->name, profiles[i]->format->name);
    }
    px_sort(state->jobs, state->count, sizeof *state->jobs, compare_sizes);
    if (growth(state, state->count - 1) == 1)
        return px_fail(
            error, PROFFX_ERROR_INPUT,
            "all the jobs use %s cores, so nothing scales; 'proffx diff' compares jobs of one size",
            px_fixed(cores(state->jobs), 0).text);
    return PROFFX_OK;
}

static proffx_status scale(scaler *state, const proffx_profile *const *profiles, const proffx_query *query,
                           proffx_error *error) {
    if (state->count < 2)
        return px_fail(error, PROFFX_ERROR_ARGUMENT, "scaling needs at least two jobs");
    if (!state->evidence || !state->jobs || !state->times)
        return px_no_memory(error);
    state->x = state->times + state->count;
    state->y = state->x + state->count;
    state->weights = state->y + state->count;
    PX_TRY(px_rulebook_load(&state->rules, error));
    PX_TRY(gather_jobs(state, profiles, error));
    PX_TRY(px_match_regions(&state->matching, state->evidence, state->count, &query->regions, error));
    add_columns(state);
    for (size_t region = 0; region < state->matching.count; region++)
        scale_region(state, region);
    return PROFFX_OK;
}

proffx_status proffx_scale(const proffx_profile *const *profiles, size_t count, const proffx_query *query,
                           unsigned flags, proffx_table **table, proffx_error *error) {
    scaler state = {.count = count,
                    .weak = flags & PROFFX_WEAK,
                    .table = px_table_new("scale"),
                    .fits = px_table_new("fits")};
    state.evidence = px_zeroed(count, sizeof *state.evidence);
    state.jobs = px_zeroed(count, sizeof *state.jobs);
    state.times = px_zeroed(count, 4 * sizeof *state.times);
    proffx_status status = scale(&state, profiles, px_query_or_default(query), error);
    px_table_add_part(state.table, state.fits);
    px_add_speedups(state.table);
    for (size_t i = 0; state.evidence && i < count; i++)
        px_evidence_clear(&state.evidence[i]);
    free(state.matching.regions);
    px_rulebook_clear(&state.rules);
    free(state.evidence);
    free(state.jobs);
    free(state.times);
    return px_table_finish(state.table, status, table, error);
}
