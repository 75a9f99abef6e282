#include "answers/compare/digest.h"

#include "answers/compare/columns.h"
#include "answers/compare/further.h"
#include "base/memory.h"
#include "base/number.h"
#include "diagnosis/mixture.h"
#include "diagnosis/shown.h"
#include "pairing/likeness.h"
#include "profile/profile.h"
#include "stats/statistics.h"
#include "summary/gather.h"
#include "table/parts_compare.h"

#include <math.h>
#include <string.h>

/* The chance that noise passes a 95 % interval on one given side. */
#define TAIL 0.025

typedef struct digester {
    const px_digesting *shared;
    const proffx_profile *profile;
    px_summary summary;
    px_matching itself;
    proffx_table *digest;
    proffx_table *roofed; /* the report's figures, with its roofline */
} digester;

proffx_status px_digesting_init(px_digesting *shared, const proffx_options *options,
                                const proffx_query *query, unsigned flags, proffx_error *error) {
    shared->options = options;
    shared->query = px_query_or_default(query);
    shared->keep_going = flags & PROFFX_COMPARE_KEEP_GOING;
    PX_TRY(px_rulebook_load(&shared->rules, error));
    PX_TRY(px_playbook_load(&shared->book, &shared->query->rule_files, shared->query->encoding, error));
    if (!px_add_likeness_figures(&shared->likeness) ||
        !px_strings_merge(&shared->figures, &shared->likeness) ||
        !px_strings_merge(&shared->figures, &shared->rules.figures) ||
        !px_strings_merge(&shared->figures, &shared->book.figures))
        return px_no_memory(error);
    return PROFFX_OK;
}

void px_digesting_clear(px_digesting *shared) {
    px_strings_clear(&shared->figures);
    px_strings_clear(&shared->likeness);
    px_playbook_clear(&shared->book);
    px_rulebook_clear(&shared->rules);
}

/* As for a report, so that the verdicts are the report's. */
static proffx_status gather(digester *state, proffx_error *error) {
    px_summary_request request = {.rules = &state->shared->rules,
                                  .book = &state->shared->book,
                                  .figures = &state->shared->figures,
                                  .firm_shares_only = true,
                                  .thread_shares = true,
                                  .threads = true,
                                  .hot_spots = true};
    PX_TRY(px_summary_gather(&state->summary, state->profile, &request, error));
    return px_match_regions(&state->itself, &state->summary, 1, px_query_or_default(NULL), error);
}

static void add_columns(proffx_table *table, const px_strings *names) {
    for (size_t i = 0; px_table_is_sound(table) && i < names->count; i++)
        if (proffx_table_find_column(table, names->items[i].text) == PROFFX_NO_COLUMN)
            px_table_add_column(table, names->items[i].text, PROFFX_TYPE_F64, NULL);
}

static void copy_figure(proffx_table *table, const char *name, const proffx_table *from, size_t row) {
    px_set_real(table, (px_number_column){name}, px_cell(from, name, row));
}

static proffx_table *roofed_figures(const px_summary *summary, const px_strings *figures) {
    proffx_table *table = px_table_new(PX_REPORT.schema.kind);
    add_columns(table, figures);
    for (size_t region = 0; region < summary->job->row_count; region++) {
        const proffx_table *steady = px_steady_figures(summary, region);
        px_add_row(table);
        for (size_t i = 0; i < figures->count; i++)
            copy_figure(table, figures->items[i].text, steady, region);
    }
    px_add_verdicts(table);
    px_add_roofline(table);
    return table;
}

static void put_figures(const digester *state, size_t region) {
    const px_number_column plain[] = {PX_DIGEST.processes, PX_DIGEST.threads, PX_DIGEST.elapsed_median,
                                      PX_DIGEST.elapsed_mean},
                           rates[] = {PX_DIGEST.gflops, PX_DIGEST.peak_ratio, PX_DIGEST.precision_peak_ratio,
                                      PX_DIGEST.memory_throughput};
    for (size_t i = 0; i < state->shared->likeness.count; i++)
        copy_figure(state->digest, state->shared->likeness.items[i].text, state->summary.job, region);
    for (size_t i = 0; i < PX_COUNT(plain); i++)
        copy_figure(state->digest, plain[i].name, state->summary.job, region);
    for (size_t i = 0; i < PX_COUNT(rates); i++)
        copy_figure(state->digest, rates[i].name, state->roofed, region);
}

static void put_roofline(proffx_table *digest, const proffx_table *roofed, size_t region) {
    const proffx_table *points = px_get_part(roofed, &PX_ROOF_POINTS.schema);
    copy_figure(digest, PX_DIGEST.intensity.name, points, region);
    copy_figure(digest, PX_DIGEST.l2_intensity.name, points, region);
    for (size_t i = 0; i < PX_ROOF_COUNT; i++)
        px_set_real(digest, px_roof_at(i).column,
                    px_get_number(px_get_part(roofed, &PX_ROOFS.schema), px_roof_at(i).column, 0));
}

static proffx_status put_verdict(const digester *state, const px_diagnosis *diagnosis, proffx_error *error) {
    const px_accounting *accounting = &diagnosis->accounting;
    px_causes causes;
    PX_TRY(px_explain_region(&state->shared->book, &state->summary, diagnosis, &causes, error));
    px_set_text(state->digest, PX_DIGEST.cause, px_first_cause(&causes));
    px_set_text(state->digest, PX_DIGEST.bound, px_bound(&state->summary, accounting));
    for (size_t group = 0; accounting->whole && group < PX_GROUP_COUNT; group++)
        px_set_real(state->digest, (px_number_column){px_group_names[group]},
                    accounting->groups[group] / 100 * accounting->seconds);
    return PROFFX_OK;
}

/* One or two runs do not show it, so it is taken to be as large as that of runs which the User's Guide
 * accepts. */
static double noise_of(const px_summary *summary, size_t region) {
    double logs[PX_MAX_RUNS], again[PX_MAX_RUNS];
    size_t runs = px_job_times(summary, region, logs);
    if (runs < 3)
        return log1p(summary->limits.disturbed_percent / 100);
    for (size_t i = 0; i < runs; i++)
        logs[i] = again[i] = log(logs[i]);
    double plain = px_margin(px_median_noise(logs, runs, again, runs), TAIL);
    return fmax(fmin(plain, px_margin(px_trimmed_noise(logs, runs, again, runs), TAIL)),
                log1p(summary->limits.same_percent / 100));
}

static void put_split(proffx_table *digest, px_time_split split, double seconds) {
    px_set_real(digest, PX_DIGEST.in_computation, split.computation / 100 * seconds);
    px_set_real(digest, PX_DIGEST.in_mpi, split.mpi / 100 * seconds);
    px_set_real(digest, PX_DIGEST.in_thread_waits, split.thread_waits / 100 * seconds);
    px_set_real(digest, PX_DIGEST.in_uncounted, split.uncounted / 100 * seconds);
}

static proffx_status put_region(const digester *state, size_t matched, proffx_error *error) {
    px_pairing alone = {.matching = &state->itself, .region = matched};
    size_t region = px_matched_row(&state->itself, matched, 0);
    px_diagnosis diagnosis;
    PX_TRY(px_diagnose(&state->summary, region, &diagnosis, NULL, error));
    px_add_region_row(state->digest, state->summary.job, region);
    put_figures(state, region);
    put_roofline(state->digest, state->roofed, region);
    put_split(state->digest, diagnosis.split, px_cell(state->summary.job, "elapsed_median", region));
    px_set_real(state->digest, PX_DIGEST.noise, noise_of(&state->summary, region));
    PX_TRY(put_verdict(state, &diagnosis, error));
    px_set_count(state->digest, PX_DIGEST.doubts,
                 px_unlikeness(&alone, PX_UNLIKE_DISTURBED | PX_UNLIKE_RUNS | PX_UNLIKE_UNSTEADY, NULL));
    return PROFFX_OK;
}

static void describe(proffx_table *digest, const px_summary *summary) {
    static const char *const facts[] = {"cpu", "num_nodes"};
    double hz = px_cell(summary->job, "hardware_hz", 0);
    px_table_set_text_attribute(digest, "clock_mhz",
                                isnan(hz) ? px_get_attribute(summary->about, "clock_mhz")
                                          : px_fixed(hz / 1e6, 0).text);
    for (size_t i = 0; i < PX_COUNT(facts); i++)
        px_table_set_text_attribute(digest, facts[i], px_get_attribute(summary->about, facts[i]));
    px_table_set_text_attribute(digest, "name", summary->name);
    px_table_set_text_attribute(digest, "family", summary->family);
    px_table_set_text_attribute(digest, "processes", px_fixed(summary->process_count, 0).text);
    px_table_set_text_attribute(digest, "threads", px_fixed((double)summary->most_threads, 0).text);
    px_table_set_text_attribute(digest, "mean_threads", px_fixed(summary->mean_threads, 6).text);
    px_table_set_text_attribute(digest, "summed", summary->summed ? "yes" : "");
    px_table_set_text_attribute(digest, "holds", summary->extent ? summary->extent : "");
    px_pass_on_warnings(summary, digest);
}

static void note_directions(proffx_table *digest, const px_catalog *catalog) {
    for (const px_column_spec *field = PX_COMPARE.schema.fields; field->name; field++) {
        const px_symbol *metric = px_catalog_find(catalog, field->name);
        px_note_better(digest, field->name, metric ? metric->better : PX_NEITHER);
    }
    px_note_better(digest, PX_COMPARE.speedup.name, PX_HIGHER);
}

static proffx_status fill(digester *state, const char *task, proffx_error *error) {
    PX_TRY(gather(state, error));
    state->roofed = roofed_figures(&state->summary, &state->shared->rules.figures);
    if (!px_table_is_sound(state->roofed))
        return px_no_memory(error);
    px_table_declare(state->digest, &PX_DIGEST.schema, px_region_variant(state->summary.job));
    add_columns(state->digest, &state->shared->likeness);
    describe(state->digest, &state->summary);
    note_directions(state->digest, &state->profile->catalog);
    for (size_t region = 0; region < state->itself.count; region++)
        PX_TRY(put_region(state, region, error));
    px_summary_clear(&state->summary);
    return px_get_further(state->digest, state->profile, task, state->shared->query, error);
}

static void clear(digester *state) {
    proffx_table_free(state->roofed);
    px_matching_clear(&state->itself);
    px_summary_clear(&state->summary);
}

static bool is_the_profiles_fault(proffx_status status) {
    return status == PROFFX_ERROR_IO || status == PROFFX_ERROR_INPUT || status == PROFFX_ERROR_LIMIT ||
           status == PROFFX_ERROR_NO_PROFILE || status == PROFFX_ERROR_LACKING;
}

proffx_status px_digest(const px_digesting *shared, const char *path, const char *task, proffx_table **table,
                        proffx_error *error) {
    digester state = {.shared = shared, .digest = px_table_new(PX_DIGEST.schema.kind)};
    proffx_error why;
    proffx_profile *opened = NULL;
    proffx_status status = proffx_profile_open_paths(&path, 1, shared->options, &opened, &why);
    state.profile = opened;
    if (status == PROFFX_OK)
        status = fill(&state, task, &why);
    clear(&state);
    proffx_profile_free(opened);
    if (shared->keep_going && is_the_profiles_fault(status)) {
        px_table_set_text_attribute(state.digest, "error", why.message);
        status = PROFFX_OK;
    }
    if (status != PROFFX_OK && error)
        *error = why;
    return px_table_finish(state.digest, status, table, error);
}

proffx_status px_digest_profile(const px_digesting *shared, const proffx_profile *profile, const char *task,
                                proffx_table **table, proffx_error *error) {
    digester state = {.shared = shared, .profile = profile, .digest = px_table_new(PX_DIGEST.schema.kind)};
    proffx_status status = fill(&state, task, error);
    clear(&state);
    return px_table_finish(state.digest, status, table, error);
}

proffx_status proffx_compare_digest(const char *path, const char *task, const proffx_options *options,
                                    const proffx_query *query, unsigned flags, proffx_table **table,
                                    proffx_error *error) {
    px_digesting shared = {0};
    proffx_status status = px_digesting_init(&shared, options, query, flags, error);
    *table = NULL;
    if (status == PROFFX_OK)
        status = px_digest(&shared, path, task, table, error);
    px_digesting_clear(&shared);
    return status;
}

const char *px_digest_error(const proffx_table *digest) {
    const char *message = px_get_attribute(digest, "error");
    return *message ? message : NULL;
}

static double count_in(const proffx_table *digest, const char *attribute) {
    const char *text = px_get_attribute(digest, attribute);
    double count;
    return px_parse_real(text, strlen(text), &count) ? count : 0;
}

px_summary px_digest_summary(const proffx_table *digest, const px_rulebook *rules) {
    const char *extent = px_get_attribute(digest, "holds");
    return (px_summary){.name = px_get_attribute(digest, "name"),
                        .extent = *extent ? extent : NULL,
                        .mean_threads = count_in(digest, "mean_threads"),
                        .reported = *px_get_attribute(digest, "values") != '\0',
                        .summed = *px_get_attribute(digest, "summed") != '\0',
                        .limits = px_rulebook_limits(rules, px_get_attribute(digest, "family")),
                        .about = (proffx_table *)digest,
                        .job = (proffx_table *)digest,
                        .process_count = count_in(digest, "processes"),
                        .most_threads = (size_t)count_in(digest, "threads")};
}
