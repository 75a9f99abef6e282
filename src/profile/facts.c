#include "profile/facts.h"

#include "base/memory.h"
#include "base/number.h"

#include <math.h>
#include <string.h>

uint32_t px_standard_runs_present(const proffx_profile *profile) {
    uint32_t mask = 0;
    for (size_t i = 0; i < profile->run_count; i++)
        mask |= profile->runs[i].standard ? 1u << (profile->runs[i].number - 1) : 0;
    return mask;
}

uint32_t px_standard_runs_missing(const proffx_profile *profile) {
    uint32_t all = (1u << profile->catalog.family.run_count) - 1;
    return profile->run_count && !profile->undecoded ? all & ~px_standard_runs_present(profile) : 0;
}

void px_name_run_files(const proffx_profile *profile, uint32_t mask, px_buffer *out) {
    for (const char *comma = ""; mask; mask &= mask - 1, comma = ", ") {
        char file[64];
        px_family_run_text(&profile->catalog.family, PX_RUN_FILE, (unsigned)__builtin_ctz(mask) + 1, file,
                           sizeof file);
        px_buffer_printf(out, "%s%s", comma, file);
    }
}

/* `numbers` has room for PX_MOST_STANDARD_RUNS. Returns how many there are. */
static size_t list_run_numbers(uint32_t mask, uint32_t *numbers) {
    size_t count = 0;
    for (; mask; mask &= mask - 1)
        numbers[count++] = (uint32_t)__builtin_ctz(mask) + 1;
    return count;
}

void px_name_run_numbers(uint32_t mask, px_buffer *out) {
    uint32_t numbers[PX_MOST_STANDARD_RUNS];
    px_buffer_ids(out, numbers, list_run_numbers(mask, numbers), PX_MOST_STANDARD_RUNS);
}

static int compare_appearance(const void *a, const void *b) {
    const px_region *x = a, *y = b;
    return x->appearance != y->appearance ? PX_ORDER(x->appearance, y->appearance) : px_region_compare(x, y);
}

static bool add_labels(const px_outline *outline, px_job_facts *facts) {
    px_region *regions = px_array(outline->region_count, sizeof *regions);
    bool sound = regions != NULL;
    if (sound) {
        memcpy(regions, outline->regions, outline->region_count * sizeof *regions);
        px_sort(regions, outline->region_count, sizeof *regions, compare_appearance);
    }
    for (size_t i = 0; sound && i < outline->region_count; i++) {
        sound = px_strings_add_text(&facts->labels, regions[i].name) != PX_NONE;
        facts->spawns = PX_MAX(facts->spawns, regions[i].spawn);
    }
    free(regions);
    return sound;
}

/* Runs of counters show their family, even where the chip is in doubt. */
static const char *cpu_title(const proffx_profile *profile) {
    const px_catalog *catalog = &profile->catalog;
    if (profile->undecoded || px_cpu_is_unnamed(profile))
        return "unknown";
    return catalog->chip ? catalog->chip->title : profile->run_count ? catalog->family.title : "unknown";
}

bool px_gather_facts(const proffx_profile *profile, const px_view *view, px_job_facts *facts) {
    bool sound = true;
    *facts = (px_job_facts){.first = px_outline_at(profile, view, 0),
                            .missing_runs = px_standard_runs_missing(profile),
                            .cpu = cpu_title(profile)};
    for (size_t i = 0; i < px_execution_count(profile); i++) {
        px_outline outline = px_outline_at(profile, view, i);
        facts->threads = PX_MAX(facts->threads, outline.most_threads);
        sound = sound && add_labels(&outline, facts);
    }
    return sound;
}

static proffx_table *list_executions(const proffx_profile *profile) {
    proffx_table *table = px_table_new("runs");
    px_table_add_key(table, "run", PROFFX_TYPE_U64);
    px_table_add_column(table, "file", PROFFX_TYPE_STRING, NULL);
    px_table_add_column(table, "measured_time", PROFFX_TYPE_STRING, NULL);
    for (size_t i = 0; i < px_execution_count(profile); i++) {
        px_execution execution = px_execution_at(profile, i);
        px_table_put_u64(table, execution.number);
        px_table_put_text(table, execution.file);
        px_table_put_text(table, execution.header->measured_time);
    }
    return table;
}

const px_cost_block *px_total_cost(const px_printed *printed) {
    return px_costs_find(&printed->samples.costs[PROFFX_BY_PROCEDURE], PX_APPLICATION);
}

/* Of the whole program, which fipp calls Application and fapp "all 0". */
double px_whole_time(const px_printed *printed) {
    for (size_t i = 0; i < printed->figure_count; i++) {
        const px_figures *row = &printed->figures[i];
        if (row->scope.process == PX_NONE && strcmp(printed->regions[row->region].name, "all") == 0)
            return row->reals[PX_FIGURE_ELAPSED];
    }
    return NAN;
}

static void describe_report(const px_printed *printed, proffx_table *table) {
    px_table_set_number_attribute(table, "num_printed_procs", (double)printed->printed_processes);
    px_table_set_number_attribute(table, "elapsed_time", px_whole_time(printed));
    if (!printed->sampled)
        return;
    px_table_set_number_attribute(table, "total_cost",
                                  px_total_cost(printed) ? (double)px_total_cost(printed)->total.cost : NAN);
    px_table_set_number_attribute(table, "sample_ms", printed->samples.sample_ms);
}

void px_describe_facts(const proffx_profile *profile, const px_job_facts *facts, proffx_table *table) {
    const px_header *header = px_execution_at(profile, 0).header;
    uint32_t missing[PX_MOST_STANDARD_RUNS];
    px_table_set_texts_attribute(table, "labels", &facts->labels);
    px_table_set_number_attribute(table, "num_procs", (double)facts->first.process_count);
    px_table_set_number_attribute(table, "num_threads",
                                  px_adds_threads(profile) ? NAN : (double)facts->threads);
    px_table_set_number_attribute(table, "num_nodes",
                                  facts->first.node_count ? (double)facts->first.node_count : NAN);
    px_table_set_text_attribute(table, "format", profile->format->name);
    px_table_set_text_attribute(table, "cpu", facts->cpu);
    px_table_set_number_attribute(table, "clock_mhz", header->clock_mhz != 0 ? header->clock_mhz : NAN);
    px_table_set_text_attribute(table, "profiler_version", header->profiler_version);
    px_table_set_text_attribute(table, "program_type", header->program_type);
    px_table_set_text_attribute(table, "measured_range", header->measured_range);
    if (profile->format->extent)
        px_table_set_text_attribute(table, "holds", profile->format->extent);
    px_table_set_rows_attribute(table, "runs", list_executions(profile));
    px_table_set_ids_attribute(table, "missing_runs", missing,
                               list_run_numbers(facts->missing_runs, missing));
    if (px_profile_printed(profile))
        describe_report(px_profile_printed(profile), table);
}

void px_describe_job(const proffx_profile *profile, const px_view *view, proffx_table *table) {
    px_job_facts facts;
    if (px_gather_facts(profile, view, &facts))
        px_describe_facts(profile, &facts, table);
    else if (table)
        table->failed = true;
    px_strings_clear(&facts.labels);
}
