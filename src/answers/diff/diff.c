/* Did my change help? Puts together the rows of each region: its time, buckets, procedures and story. */
#include "answers/diff/accounting.h"
#include "answers/diff/gate.h"
#include "answers/diff/mpi.h"
#include "answers/diff/procedures.h"
#include "answers/diff/story.h"
#include "base/memory.h"
#include "hotspots/sample_caveats.h"
#include "pairing/job_warnings.h"
#include "pairing/likeness.h"
#include "query/ask/query.h"
#include "summary/gather.h"
#include "summary/own_counts.h"

#include <string.h>

static const char *const side_names[PX_SIDES] = {"base", "new"};

static void put_time(const px_diff *diff, size_t region, const px_timing *timing,
                     const px_bucket_rows *buckets) {
    px_buffer note = {0}, unlike = {0}, name = {0};
    px_qualify_timing(diff, region, timing, &note);
    px_credit_bucket(buckets, timing->row.change, &note);
    px_credit_mpi(diff, region, &note);
    px_name_unlikeness(timing->unlike, &unlike);
    px_say_other_name(&diff->matching, region, PX_NEW, &name);
    px_put_diff_row(diff, region, &timing->row, &note);
    px_set_buffer(diff->table, PX_DIFF.new_region, &name);
    px_set_buffer(diff->table, PX_DIFF.unlike, &unlike);
    px_set_text(diff->table, PX_DIFF.gate, px_gate_of(diff, timing));
}

static proffx_status put_region(const px_diff *diff, size_t region, const px_timing *timing,
                                const px_diff_parts *parts, proffx_error *error) {
    size_t time = proffx_table_row_count(diff->table);
    px_bucket_rows buckets;
    px_compare_buckets(diff, region, &timing->row, &buckets);
    put_time(diff, region, timing, &buckets);
    for (size_t i = 0; i < buckets.count; i++)
        px_put_diff_row(diff, region, &buckets.items[i], NULL);
    px_compare_mpi(diff, region);
    PX_TRY(px_compare_procedures(diff, region, parts->metrics, error));
    return px_tell_story(diff, region, timing, &buckets, time, parts, error);
}

static void warn_of_unpaired(const px_diff *diff, const px_timing *timings) {
    bool gone = false, fresh = false;
    for (size_t region = 0; region < diff->matching.count; region++) {
        gone |= timings[region].row.change == PX_ONLY_BASE;
        fresh |= timings[region].row.change == PX_ONLY_NEW;
    }
    if (gone && fresh)
        px_table_warn(diff->table, PX_W_regions_unpaired,
                      "each side has regions that the other lacks; if one was renamed, pair it "
                      "with --match OLD=NEW");
}

static void warn_of_formats(const px_diff *diff) {
    const px_summary *base = &diff->sides[PX_BASE], *changed = &diff->sides[PX_NEW];
    if (strcmp(base->format, changed->format) != 0)
        px_table_warn(diff->table, PX_W_unlike_kinds,
                      "the base is %s and the new one %s, so only times are compared", base->form,
                      changed->form);
    if (diff->query->fold && !(base->samples.procedures && changed->samples.procedures))
        px_table_warn(diff->table, PX_W_nothing_to_fold,
                      "there is nothing to fold: only two profiles with samples have procedures");
}

static proffx_status put_regions(const px_diff *diff, const px_timing *timings, proffx_error *error) {
    px_pass_on_job_warnings(diff->sides, PX_SIDES, side_names, diff->table);
    warn_of_formats(diff);
    px_warn_of_unlikeness(px_diff_pairing(diff, 0), PX_UNLIKE_SIZE | PX_UNLIKE_MACHINE, diff->table);
    px_warn_of_unlikeness(px_diff_pairing(diff, 0), PX_UNLIKE_CALLS | PX_UNLIKE_WORK, diff->table);
    warn_of_unpaired(diff, timings);
    px_table_declare(diff->table, &PX_DIFF.schema, px_matched_variant(&diff->matching));
    px_diff_parts parts = px_make_diff_parts(diff);
    proffx_status status = PROFFX_OK;
    for (size_t region = 0; status == PROFFX_OK && region < diff->matching.count; region++)
        status = put_region(diff, region, &timings[region], &parts, error);
    px_attach_diff_parts(&parts, diff->table);
    px_close_gate(diff, timings);
    return status;
}

static proffx_status load_books(px_diff *diff, px_rulebook *rules, proffx_error *error) {
    PX_TRY(px_rulebook_load(rules, error));
    PX_TRY(px_playbook_load(&diff->playbook, &diff->query->rule_files, diff->query->encoding, error));
    PX_TRY(px_changebook_load(&diff->changes, error));
    bool sound = px_add_likeness_figures(&diff->figures) &&
                 px_strings_merge(&diff->figures, &diff->playbook.figures) &&
                 px_strings_merge(&diff->figures, &diff->changes.figures);
    return sound ? PROFFX_OK : px_no_memory(error);
}

static proffx_status gather_sides(px_diff *diff, px_rulebook *rules, const proffx_profile *const *profiles,
                                  proffx_error *error) {
    px_summary_request request = {.rules = rules,
                                  .book = &diff->playbook,
                                  .figures = &diff->figures,
                                  .threads = true,
                                  .hot_spots = true,
                                  .procedures = true,
                                  .by = diff->query->by,
                                  .fold = diff->query->fold};
    if ((unsigned)request.by > PROFFX_BY_LINE)
        return px_fail(error, PROFFX_ERROR_ARGUMENT, "'by' is none of the constants");
    PX_TRY(load_books(diff, rules, error));
    for (size_t side = PX_BASE; side < PX_SIDES; side++) {
        px_summary *summary = &diff->sides[side];
        PX_TRY(px_summary_gather(summary, profiles[side], &request, error));
        PX_TRY(px_gather_own_counts(summary, profiles[side], request.regions, error));
        if (request.by != PROFFX_BY_PROCEDURE && !summary->samples.procedures)
            return px_fail(error, PROFFX_ERROR_LACKING, "%.300s has no costs by %s; %s", summary->name,
                           request.by == PROFFX_BY_LOOP ? "loop" : "line",
                           summary->samples.sampler == PX_BY_FIPP
                               ? "they are in the report that fipppx -A -ttext prints"
                               : px_remedies_of[summary->samples.sampler].no_costs[request.by]);
        px_table_set_text_attribute(diff->table, side_names[side], summary->name);
    }
    return PROFFX_OK;
}

static proffx_status compare(px_diff *diff, proffx_error *error) {
    PX_TRY(px_match_regions(&diff->matching, diff->sides, PX_SIDES, diff->query, error));
    px_timing *timings = px_judge_times(diff);
    proffx_status status = timings ? put_regions(diff, timings, error) : px_no_memory(error);
    free(timings);
    return status;
}

proffx_status proffx_diff(const proffx_profile *base, const proffx_profile *changed,
                          const proffx_query *query, proffx_table **table, proffx_error *error) {
    proffx_query own = *px_query_or_default(query);
    own.only_matched = base == changed && own.matches.count;
    px_diff diff = {.query = &own, .table = px_table_new(PX_DIFF.schema.kind)};
    px_rulebook rules = {0};
    proffx_status status = gather_sides(&diff, &rules, (const proffx_profile *[]){base, changed}, error);
    if (status == PROFFX_OK)
        status = compare(&diff, error);
    for (size_t side = PX_BASE; side < PX_SIDES; side++)
        px_summary_clear(&diff.sides[side]);
    px_matching_clear(&diff.matching);
    px_strings_clear(&diff.figures);
    px_rulebook_clear(&rules);
    px_playbook_clear(&diff.playbook);
    px_changebook_clear(&diff.changes);
    return px_table_finish(diff.table, status, table, error);
}
