#include "analysis/matching.h"

#include "base/memory.h"
#include "query/grouping.h"

#include <string.h>

static bool has_column(const px_summary *job, const char *name) {
    return proffx_table_find_column(job->job, name) != PROFFX_NO_COLUMN;
}

static void survey(px_matching *matching, const px_summary *jobs, size_t job_count) {
    bool unnumbered = false, repeated = false;
    for (const px_summary *job = jobs; job < jobs + job_count; job++) {
        matching->numbered |= has_column(job, "region_number");
        matching->spawned |= has_column(job, "spawn");
        unnumbered |= !has_column(job, "region_number");
        repeated |= proffx_table_dictionary_size(job->job, 0) < job->job->row_count;
    }
    matching->by_name = matching->numbered && unnumbered && !repeated;
    matching->numbered &= !matching->by_name;
}

proffx_status px_match_regions(px_matching *matching, const px_summary *jobs, size_t job_count,
                               const px_strings *patterns, proffx_error *error) {
    size_t total = 0, used = 0;
    for (size_t i = 0; i < job_count; i++)
        total += jobs[i].job->row_count;
    *matching = (px_matching){.regions = px_array(total, sizeof *matching->regions)};
    if (!matching->regions)
        return px_no_memory(error);
    survey(matching, jobs, job_count);
    for (size_t i = 0; i < job_count; i++) {
        for (size_t row = 0; row < jobs[i].job->row_count; row++, used++) {
            matching->regions[used] = px_region_at(jobs[i].job, row);
            matching->regions[used].number *= !matching->by_name;
        }
    }
    matching->count =
        px_sort_distinct(matching->regions, used, sizeof *matching->regions, px_compare_regions);
    return px_select_regions(matching->regions, &matching->count, matching->numbered, patterns, error);
}

size_t px_matched_row(const px_matching *matching, size_t region, const px_summary *job) {
    px_region wanted = matching->regions[region];
    if (matching->by_name)
        wanted.number = INT64_MIN;
    px_span span = px_find_region(job->job, &wanted);
    if (matching->by_name && span.first < job->job->row_count)
        return strcmp(px_region_at(job->job, span.first).name, wanted.name) == 0 ? span.first : PX_ABSENT;
    return span.first < span.end ? span.first : PX_ABSENT;
}

unsigned px_matched_variant(const px_matching *matching) {
    return (matching->numbered ? PX_IF_NUMBERED : 0) | (matching->spawned ? PX_IF_SPAWNED : 0);
}

void px_add_matched_row(const px_matching *matching, size_t region, proffx_table *table) {
    const px_region *which = &matching->regions[region];
    px_add_row(table);
    px_set_region(table, which->name, which->number, which->spawn);
}
