#include "answers/compare/cautions.h"

#include "answers/compare/digest.h"
#include "pairing/job_warnings.h"
#include "pairing/likeness.h"

static void warn_of_unread(const px_comparison *state, proffx_table *table) {
    size_t total = state->listing->row_count, unread = total - state->job_count, first = 0;
    while (unread && state->job_of[first] != PX_ABSENT)
        first++;
    if (unread)
        px_table_warn(table, PX_W_unreadable, "%zu of %zu profiles could not be read%s: %s", unread, total,
                      unread > 1 ? ", each with a row that says why; the first" : "",
                      px_digest_error(state->digests[first]));
}

static size_t base_of(const px_matching *matching, size_t region) {
    size_t job = 0;
    while (px_matched_row(matching, region, job) == PX_ABSENT)
        job++;
    return job;
}

/* Leaves `pair` on the first region in which the job is unlike that region's base. */
static bool find_unlike(const px_comparison *state, size_t job, unsigned kinds, px_pairing *pair) {
    for (size_t region = 0; region < state->matching.count; region++) {
        size_t base = base_of(&state->matching, region);
        *pair = px_compared_pair(state, region, base, job);
        if (px_unlikeness(pair, kinds, NULL))
            return true;
    }
    return false;
}

static void warn_of_unlike(const px_comparison *state, unsigned kinds, const char *meaning,
                           proffx_table *table) {
    px_pairing pair, first = {0};
    px_buffer example = {0};
    size_t count = 0;
    for (size_t job = 0; job < state->job_count; job++)
        if (find_unlike(state, job, kinds, &pair) && count++ == 0)
            first = pair;
    if (count == 0)
        return;
    px_unlikeness(&first, kinds, &example);
    px_table_warn(table, PX_W_unlike_jobs,
                  "%zu of %zu profiles: %s. For %.150s against %.150s in '%.100s', %s", count,
                  state->listing->row_count, meaning, first.names[1], first.names[0],
                  state->matching.regions[first.region].name, px_buffer_text(&example));
    table->failed |= example.failed;
    px_buffer_clear(&example);
}

static void warn_of_other_bases(const px_comparison *state, proffx_table *table) {
    size_t count = 0, first = 0;
    for (size_t region = 0; region < state->matching.count; region++)
        if ((base_of(&state->matching, region) != 0 || state->job_of[0] == PX_ABSENT) && count++ == 0)
            first = region;
    if (count)
        px_table_warn(
            table, PX_W_no_base,
            "the first profile lacks %zu region%s, where speedup is against the first that has it: "
            "%.200s for '%.100s'%s",
            count, count == 1 ? "" : "s", state->job_names[base_of(&state->matching, first)],
            state->matching.regions[first].name,
            state->job_of[0] == PX_ABSENT ? "" : ". If a region was renamed, pair it with --match OLD=NEW");
}

static bool has_a_row(const px_matching *matching, size_t job) {
    for (size_t region = 0; region < matching->count; region++)
        if (px_matched_row(matching, region, job) != PX_ABSENT)
            return true;
    return false;
}

static void warn_of_rowless(const px_comparison *state, proffx_table *table) {
    size_t count = 0, first = 0;
    for (size_t job = 0; job < state->job_count; job++)
        if (!has_a_row(&state->matching, job) && count++ == 0)
            first = job;
    if (count)
        px_table_warn(table, PX_W_no_regions,
                      "%zu of %zu profiles (%.200s%s): none of the chosen regions, and so no row", count,
                      state->listing->row_count, state->job_names[first], count > 1 ? ", ..." : "");
}

void px_warn_of_comparison(const px_comparison *state, proffx_table *table) {
    if (!px_table_is_sound(table))
        return;
    warn_of_unread(state, table);
    warn_of_rowless(state, table);
    px_table_warn_all(table, &state->listing->warnings);
    px_count_job_warnings(state->jobs, state->job_count, state->job_names, state->listing->row_count, table);
    warn_of_unlike(state, PX_UNLIKE_CALLS | PX_UNLIKE_WORK,
                   "unlike work, so time alone can mislead; if they solve other problems, rank them by a "
                   "rate with -e, --sort and --reverse",
                   table);
    warn_of_unlike(state, PX_UNLIKE_SIZE | PX_UNLIKE_MACHINE, "another size or machine", table);
    warn_of_other_bases(state, table);
}
