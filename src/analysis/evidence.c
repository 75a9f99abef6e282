#include "analysis/evidence.h"

#include "base/memory.h"
#include "query/needs.h"
#include "query/outputs.h"

#include <math.h>
#include <string.h>

/* Leaves `*can` false for a name that is unknown on this CPU, too. */
static proffx_status can_answer(px_binder *binder, const char *name, bool *can, proffx_error *error) {
    px_output output;
    proffx_status status = px_bind(binder, name, PROFFX_UNIT_PERCENT, &output, NULL);
    *can = status == PROFFX_OK;
    return status == PROFFX_ERROR_MEMORY ? px_no_memory(error) : PROFFX_OK;
}

proffx_status px_evidence_open(const px_evidence *evidence, const proffx_query *query,
                               const px_strings *names, proffx_cursor **cursor, proffx_error *error) {
    proffx_query selection = *query;
    px_binder binder;
    px_buffer list = {0};
    *cursor = NULL;
    selection.regions = evidence->selection->regions;
    selection.accepts_mismatch = evidence->selection->accepts_mismatch;
    proffx_status status = px_binder_init(&binder, evidence->profile, &selection, error);
    px_buffer_put(&list, "elapsed_median");
    for (size_t i = 0; status == PROFFX_OK && i < names->count; i++) {
        bool can;
        status = can_answer(&binder, names->items[i].text, &can, error);
        if (can)
            px_buffer_printf(&list, ",%s", names->items[i].text);
    }
    px_binder_clear(&binder);
    if (status == PROFFX_OK)
        status = list.failed ? px_no_memory(error)
                             : proffx_cursor_open(evidence->profile, px_buffer_text(&list), &selection,
                                                  cursor, error);
    px_buffer_clear(&list);
    return status;
}

proffx_status px_evidence_ask(const px_evidence *evidence, const proffx_query *query, const px_strings *names,
                              proffx_table **table, proffx_error *error) {
    proffx_cursor *cursor;
    *table = NULL;
    PX_TRY(px_evidence_open(evidence, query, names, &cursor, error));
    proffx_status status = proffx_cursor_next(cursor, SIZE_MAX, table, error);
    proffx_cursor_free(cursor);
    return status;
}

static proffx_status find_buckets(px_evidence *evidence, px_binder *binder, px_bucket_set set,
                                  px_buckets *buckets, proffx_error *error) {
    const px_catalog *catalog = &evidence->profile->catalog;
    size_t listed = 0;
    for (const px_symbol *symbol = catalog->symbols; symbol < catalog->symbols + catalog->count; symbol++) {
        if (!(symbol->traits.bucket_of & set) || listed++ >= PX_MOST_BUCKETS)
            continue;
        bool can;
        uint32_t runs = 0;
        px_string name = {(char *)symbol->name, strlen(symbol->name)};
        PX_TRY(can_answer(binder, symbol->name, &can, error));
        if (px_needed_runs(binder, &(px_strings){.items = &name, .count = 1}, true, &runs, NULL) ==
            PROFFX_ERROR_MEMORY)
            return px_no_memory(error);
        if (can)
            buckets->items[buckets->count++] = (px_bucket){
                symbol->name, symbol->description, symbol->traits.bound, runs, symbol->traits.remainder};
        else if (buckets == &evidence->fine && evidence->profile->run_count &&
                 evidence->profile->runs->input.header.column_count > 1)
            evidence->lacking_runs |= runs & ~px_standard_runs_present(evidence->profile);
    }
    buckets->complete = listed && buckets->count == listed;
    return PROFFX_OK;
}

static bool add_buckets(px_strings *names, const px_buckets *buckets) {
    bool sound = true;
    for (size_t i = 0; i < buckets->count; i++)
        sound &= px_strings_add_text(names, buckets->items[i].name) != PX_NONE;
    return sound;
}

static proffx_status read_catalog(px_evidence *evidence, proffx_error *error) {
    const px_catalog *catalog = &evidence->profile->catalog;
    px_binder binder;
    proffx_status status = px_binder_init(&binder, evidence->profile, px_query_or_default(NULL), error);
    if (status == PROFFX_OK)
        status = find_buckets(evidence, &binder, PX_FINE, &evidence->fine, error);
    if (status == PROFFX_OK)
        status = find_buckets(evidence, &binder, PX_COARSE, &evidence->coarse, error);
    px_binder_clear(&binder);
    PX_TRY(status);
    bool sound = add_buckets(&evidence->shares, &evidence->fine) &&
                 (evidence->fine.complete || add_buckets(&evidence->shares, &evidence->coarse));
    for (size_t i = 0; i < catalog->count; i++)
        if (catalog->symbols[i].traits.bounded)
            sound &= px_strings_add_text(&evidence->shares, catalog->symbols[i].name) != PX_NONE;
    return sound ? PROFFX_OK : px_no_memory(error);
}

static bool add_per_run(const px_evidence *evidence, px_strings *names, const char *name) {
    bool sound = true;
    for (size_t i = 0; evidence->profile->run_count > 1 && i < evidence->profile->run_count; i++)
        sound &= px_strings_note(names, "%s@%u", name, evidence->profile->runs[i].number);
    return sound;
}

size_t px_run_column_of(const px_evidence *evidence, const proffx_table *table, const char *name,
                        size_t run) {
    char heading[64];
    snprintf(heading, sizeof heading, "%s@%u", name, px_execution_at(evidence->profile, run).number);
    return proffx_table_find_column(table, heading);
}

static proffx_status ask_ranks(px_evidence *evidence, proffx_error *error) {
    px_strings names = {0};
    bool sound = px_strings_merge(&names, &evidence->shares) && px_strings_note(&names, "calls") &&
                 add_per_run(evidence, &names, "elapsed_time") && add_per_run(evidence, &names, "calls") &&
                 add_per_run(evidence, &names, "threads");
    proffx_status status = sound ? px_evidence_ask(evidence, &(proffx_query){.level = PROFFX_LEVEL_PROCESS},
                                                   &names, &evidence->ranks, error)
                                 : px_no_memory(error);
    px_strings_clear(&names);
    evidence->rank_median =
        proffx_table_f64(evidence->ranks, proffx_table_find_column(evidence->ranks, "elapsed_median"));
    for (size_t i = 0; i < evidence->profile->run_count; i++)
        evidence->rank_times[i] =
            proffx_table_f64(evidence->ranks, px_run_column_of(evidence, evidence->ranks, "elapsed_time", i));
    return status;
}

static bool any_disturbed(const px_evidence *evidence, px_span ranks) {
    for (size_t run = 0; run < evidence->profile->run_count; run++)
        for (size_t row = ranks.first; row < ranks.end; row++)
            if (px_is_disturbed(evidence, row, run))
                return true;
    return false;
}

static proffx_status ask_job(px_evidence *evidence, const px_strings *more, proffx_error *error) {
    proffx_query query = {.level = PROFFX_LEVEL_APPLICATION};
    px_strings names = {0};
    bool sound = add_buckets(&names, &evidence->fine) && add_buckets(&names, &evidence->coarse) &&
                 add_per_run(evidence, &names, "elapsed_time") && (!more || px_strings_merge(&names, more)) &&
                 px_strings_note(&names, "processes") && px_strings_note(&names, "threads") &&
                 px_strings_note(&names, "elapsed_mean") && px_strings_note(&names, "mean.thread.time") &&
                 px_strings_note(&query.definitions, "mean.thread.time = median(thread_time / threads)");
    proffx_status status =
        sound ? px_evidence_ask(evidence, &query, &names, &evidence->job, error) : px_no_memory(error);
    query.timebase = PROFFX_TIMEBASE_MEDIAN;
    /* Of two runs, neither is the odd one. */
    if (status == PROFFX_OK && evidence->profile->run_count > 2 &&
        any_disturbed(evidence, (px_span){0, proffx_table_row_count(evidence->ranks)}))
        status = px_evidence_ask(evidence, &query, &names, &evidence->steady_job, error);
    px_strings_clear(&query.definitions);
    px_strings_clear(&names);
    return status;
}

proffx_status px_evidence_gather(px_evidence *evidence, const px_rulebook *rules,
                                 const proffx_profile *profile, const proffx_query *selection,
                                 const px_strings *more, proffx_error *error) {
    memset(evidence, 0, sizeof *evidence);
    evidence->profile = profile;
    evidence->selection = px_query_or_default(selection);
    evidence->view.accepts_mismatch = evidence->selection->accepts_mismatch;
    PX_TRY(px_view_load(&evidence->view, profile, NULL, NULL, error));
    evidence->limits = px_rulebook_limits(rules, profile->catalog.family.name);
    evidence->disturbed_fraction = evidence->limits.disturbed_percent / 100;
    PX_TRY(read_catalog(evidence, error));
    PX_TRY(ask_ranks(evidence, error));
    return ask_job(evidence, more, error);
}

void px_evidence_clear(px_evidence *evidence) {
    px_view_clear(&evidence->view);
    px_strings_clear(&evidence->shares);
    proffx_table_free(evidence->job);
    proffx_table_free(evidence->steady_job);
    proffx_table_free(evidence->ranks);
    memset(evidence, 0, sizeof *evidence);
}

size_t px_job_times(const px_evidence *evidence, size_t row, double *times) {
    size_t count = 0;
    for (size_t run = 0; run < px_execution_count(evidence->profile); run++) {
        times[count] =
            px_execution_count(evidence->profile) == 1
                ? px_cell(evidence->job, "elapsed_median", row)
                : proffx_table_number(evidence->job,
                                      px_run_column_of(evidence, evidence->job, "elapsed_time", run), row);
        count += !isnan(times[count]);
    }
    return count;
}

px_span px_ranks_of(const px_evidence *evidence, size_t row) {
    px_region region = px_region_at(evidence->job, row);
    return px_find_region(evidence->ranks, &region);
}

bool px_is_disturbed(const px_evidence *evidence, size_t rank_row, size_t run) {
    return evidence->rank_times[run] &&
           fabs(evidence->rank_times[run][rank_row] - evidence->rank_median[rank_row]) >
               evidence->disturbed_fraction * evidence->rank_median[rank_row];
}

bool px_runs_alike(const px_evidence *evidence, size_t row) {
    static const char *const names[] = {"calls", "threads"};
    px_span span = px_ranks_of(evidence, row);
    for (size_t i = 0; i < PX_COUNT(names); i++) {
        const uint64_t *first =
            proffx_table_u64(evidence->ranks, px_run_column_of(evidence, evidence->ranks, names[i], 0));
        for (size_t run = 1; first && run < evidence->profile->run_count; run++) {
            const uint64_t *other =
                proffx_table_u64(evidence->ranks, px_run_column_of(evidence, evidence->ranks, names[i], run));
            if (other &&
                memcmp(first + span.first, other + span.first, (span.end - span.first) * sizeof *first) != 0)
                return false;
        }
    }
    return true;
}

/* A run that did more work is not disturbed, and its counts belong to its own time. */
const proffx_table *px_steady_figures(const px_evidence *evidence, size_t row) {
    bool steadied = evidence->steady_job && any_disturbed(evidence, px_ranks_of(evidence, row)) &&
                    px_runs_alike(evidence, row);
    return steadied ? evidence->steady_job : evidence->job;
}

void px_pass_on_warnings(const px_evidence *evidence, const char *prefix, proffx_table *table) {
    bool printed = px_profile_printed(evidence->profile) != NULL;
    const px_strings *warnings = printed ? &evidence->job->warnings : &evidence->view.warnings;
    for (size_t i = 0; i < warnings->count; i++)
        px_table_warn(table, "%s%s", prefix, warnings->items[i].text);
    if (printed)
        px_table_set_text_attribute(table, "values", "reported");
}

double px_process_count(const px_evidence *evidence) {
    double most = (double)PX_MAX(px_outline_at(evidence->profile, &evidence->view, 0).process_count,
                                 px_execution_at(evidence->profile, 0).declared_processes);
    for (size_t row = 0; row < evidence->job->row_count; row++)
        if (px_region_at(evidence->job, row).spawn == 0)
            most = fmax(most, px_cell(evidence->job, "processes", row));
    return most;
}
