/* Many profiles as one table: list them, digest each, and join the digests. */
#include "answers/compare/compare.h"

#include "answers/compare/cautions.h"
#include "answers/compare/columns.h"
#include "answers/compare/digest.h"
#include "answers/compare/groups.h"
#include "answers/compare/ranking.h"
#include "answers/compare/rows.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "profile/profile.h"

#include <pthread.h>
#include <string.h>

static proffx_status list_jobs(px_comparison *state, proffx_error *error) {
    size_t count = state->listing->row_count;
    state->jobs = px_array(count, sizeof *state->jobs);
    state->job_names = px_array(count, sizeof *state->job_names);
    state->job_of = px_array(count, sizeof *state->job_of);
    if (!state->jobs || !state->job_names || !state->job_of)
        return px_no_memory(error);
    for (size_t i = 0; i < count; i++) {
        state->job_of[i] = px_digest_error(state->digests[i]) ? PX_ABSENT : state->job_count;
        if (state->job_of[i] == PX_ABSENT)
            continue;
        state->job_names[state->job_count] = px_profile_name(state, i);
        state->jobs[state->job_count++] = px_digest_summary(state->digests[i], &state->rules);
    }
    return PROFFX_OK;
}

static void name_parameters(const proffx_table *listing, proffx_table *table) {
    px_strings names = {0};
    for (size_t i = listing->key_count; i < listing->column_count; i++)
        table->failed |= px_strings_add_text(&names, listing->columns[i].name) == PX_NONE;
    px_table_set_texts_attribute(table, "parameters", &names);
    px_strings_clear(&names);
}

static proffx_status join(px_comparison *state, proffx_table *table, proffx_error *error) {
    PX_TRY(px_rulebook_load(&state->rules, error));
    PX_TRY(px_further_columns(state->listing, state->query, &state->further, error));
    PX_TRY(list_jobs(state, error));
    if (state->job_count)
        PX_TRY(px_match_regions(&state->matching, state->jobs, state->job_count, state->query, error));
    PX_TRY(px_make_compared_rows(state, error));
    name_parameters(state->listing, table);
    (state->query->groups.count ? px_group_compared_rows : px_rank_compared_rows)(state, table);
    px_warn_of_comparison(state, table);
    return PROFFX_OK;
}

static bool is_a(const proffx_table *table, const px_schema *schema) {
    return table && strcmp(table->kind, schema->kind) == 0;
}

static proffx_status check_tables(const px_comparison *state, size_t count, proffx_error *error) {
    bool fit = is_a(state->listing, &PX_PROFILES.schema) && state->listing->row_count == count;
    for (size_t i = 0; fit && i < count; i++)
        fit = is_a(state->digests[i], &PX_DIGEST.schema);
    return fit ? PROFFX_OK
               : px_fail(error, PROFFX_ERROR_ARGUMENT,
                         "give a list of profiles, and a digest for each of its rows");
}

proffx_status proffx_compare_join(const proffx_table *list, const proffx_table *const *digests, size_t count,
                                  const proffx_query *query, unsigned flags, proffx_table **table,
                                  proffx_error *error) {
    px_comparison state = {.listing = list,
                           .digests = digests,
                           .query = px_query_or_default(query),
                           .reversed = flags & PROFFX_COMPARE_REVERSE};
    proffx_table *joined =
        px_table_new(state.query->groups.count ? PX_GROUPS.schema.kind : PX_COMPARE.schema.kind);
    proffx_status status = check_tables(&state, count, error);
    if (status == PROFFX_OK && joined)
        status = join(&state, joined, error);
    proffx_table_free(state.rows);
    proffx_table_free(state.drawn);
    px_matching_clear(&state.matching);
    px_strings_clear(&state.further);
    px_rulebook_clear(&state.rules);
    free(state.jobs);
    free(state.job_names);
    free(state.job_of);
    return px_table_finish(joined, status, table, error);
}

static void free_digests(proffx_table **digests, size_t count) {
    for (size_t i = 0; digests && i < count; i++)
        proffx_table_free(digests[i]);
    free(digests);
}

proffx_status px_compare_profiles(const proffx_table *list, const proffx_profile *const *profiles,
                                  const proffx_query *query, proffx_table **table, proffx_error *error) {
    px_digesting shared = {0};
    proffx_table **digests = px_zeroed(list->row_count, sizeof(proffx_table *));
    proffx_status status = digests ? px_digesting_init(&shared, NULL, query, 0, error) : px_no_memory(error);
    for (size_t i = 0; digests && status == PROFFX_OK && i < list->row_count; i++)
        status = px_digest_profile(&shared, profiles[i], px_get_text(list, PX_PROFILES.task, i), &digests[i],
                                   error);
    if (status == PROFFX_OK)
        status = proffx_compare_join(list, (const proffx_table *const *)digests, list->row_count, query, 0,
                                     table, error);
    px_digesting_clear(&shared);
    free_digests(digests, list->row_count);
    return status;
}

typedef struct reading {
    const char *const *paths;
    const proffx_query *query;
    unsigned flags;
    proffx_options given, of_each;
    px_digesting shared;
    proffx_table *list, **digests;
    pthread_mutex_t lock;
    size_t done;
} reading;

static proffx_status read_one(void *context, size_t index, proffx_error *error) {
    reading *state = context;
    PX_TRY(px_digest(&state->shared, state->paths[index], px_get_text(state->list, PX_PROFILES.task, index),
                     &state->digests[index], error));
    pthread_mutex_lock(&state->lock);
    if (state->given.progress)
        state->given.progress(state->given.progress_context, ++state->done, state->list->row_count);
    pthread_mutex_unlock(&state->lock);
    return PROFFX_OK;
}

/* A thread reads a whole profile; only threads to spare help within one. */
static proffx_status read_all(reading *state, size_t count, proffx_error *error) {
    unsigned jobs = state->given.jobs ? state->given.jobs : px_default_jobs();
    PX_TRY(proffx_compare_list(state->paths, count, state->query, &state->list, error));
    state->of_each = state->given;
    state->of_each.progress = NULL;
    state->of_each.jobs = (unsigned)PX_MAX(jobs / PX_MAX(count, 1), 1);
    PX_TRY(px_digesting_init(&state->shared, &state->of_each, state->query, state->flags, error));
    state->digests = px_zeroed(count, sizeof(proffx_table *));
    return state->digests ? px_parallel(jobs, count, read_one, state, error) : px_no_memory(error);
}

proffx_status proffx_compare(const char *const *paths, size_t count, const proffx_options *options,
                             const proffx_query *query, unsigned flags, proffx_table **table,
                             proffx_error *error) {
    reading state = {.paths = paths,
                     .query = query,
                     .flags = flags,
                     .given = options ? *options : (proffx_options){0},
                     .lock = PTHREAD_MUTEX_INITIALIZER};
    proffx_status status = read_all(&state, count, error);
    px_digesting_clear(&state.shared);
    *table = NULL;
    if (status == PROFFX_OK)
        status = proffx_compare_join(state.list, (const proffx_table *const *)state.digests, count, query,
                                     flags, table, error);
    free_digests(state.digests, count);
    proffx_table_free(state.list);
    pthread_mutex_destroy(&state.lock);
    return status;
}
