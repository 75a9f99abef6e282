/* What a profile says about its job and its runs. */
#include "profile/outline.h"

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

typedef struct job_facts {
    px_strings labels;
    px_outline first;
    size_t threads, spawns;
    uint32_t missing_runs;
    const char *cpu;
} job_facts;

static int compare_appearance(const void *a, const void *b) {
    const px_region *x = a, *y = b;
    return x->appearance != y->appearance ? PX_ORDER(x->appearance, y->appearance) : px_region_compare(x, y);
}

static bool add_labels(const px_outline *outline, job_facts *facts) {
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
    if (profile->undecoded)
        return "unknown";
    return catalog->chip ? catalog->chip->title : profile->run_count ? catalog->family.title : "unknown";
}

static bool gather_facts(const proffx_profile *profile, const px_view *view, job_facts *facts) {
    bool sound = true;
    *facts = (job_facts){.first = px_outline_at(profile, view, 0),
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

static const px_cost_block *total_cost(const px_printed *printed) {
    return px_costs_find(&printed->costs[PROFFX_BY_PROCEDURE], PX_APPLICATION);
}

/* Of the whole program, which fipp calls Application and fapp "all 0". */
static double whole_time(const px_printed *printed) {
    for (size_t i = 0; i < printed->figure_count; i++) {
        const px_figures *row = &printed->figures[i];
        if (row->scope.process == PX_NONE && strcmp(printed->regions[row->region].name, "all") == 0)
            return row->reals[PX_FIGURE_ELAPSED];
    }
    return NAN;
}

static void describe_report(const px_printed *printed, proffx_table *table) {
    px_table_set_number_attribute(table, "num_printed_procs", (double)printed->printed_processes);
    px_table_set_number_attribute(table, "elapsed_time", whole_time(printed));
    if (!printed->sampled)
        return;
    px_table_set_number_attribute(table, "total_cost",
                                  total_cost(printed) ? (double)total_cost(printed)->total.cost : NAN);
    px_table_set_number_attribute(table, "sample_ms", printed->sample_ms);
}

static void describe(const proffx_profile *profile, const job_facts *facts, proffx_table *table) {
    const px_header *header = px_execution_at(profile, 0).header;
    uint32_t missing[PX_MOST_STANDARD_RUNS];
    px_table_set_texts_attribute(table, "labels", &facts->labels);
    px_table_set_number_attribute(table, "num_procs", (double)facts->first.process_count);
    px_table_set_number_attribute(table, "num_threads", (double)facts->threads);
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
    job_facts facts;
    if (gather_facts(profile, view, &facts))
        describe(profile, &facts, table);
    else if (table)
        table->failed = true;
    px_strings_clear(&facts.labels);
}

static void put_text(proffx_table *table, const char *item, const char *value) {
    if (!value)
        return;
    px_table_put_text(table, item);
    px_table_put_text(table, value);
}

static void put_count(proffx_table *table, const char *item, size_t value) {
    put_text(table, item, value ? px_fixed((double)value, 0).text : NULL);
}

static void put_assumptions(const proffx_profile *profile, const job_facts *facts, proffx_table *table) {
    const px_symbol *cores = px_catalog_find(&profile->catalog, "cores_per_node");
    if (!cores || isnan(cores->value))
        return;
    put_text(table, "assumed", profile->chip_named ? NULL : "the chip, from its clock (--cpu names it)");
    if (profile->run_count == 0)
        return;
    px_table_put_text(table, "assumed");
    px_table_put_format(table, "ranks packed onto nodes by their thread count: %zu to a node of %s cores",
                        PX_MAX((size_t)cores->value / PX_MAX(facts->threads, 1), 1),
                        px_fixed(cores->value, 0).text);
}

static void put_runs(const proffx_profile *profile, const job_facts *facts, proffx_table *table) {
    uint32_t numbers[PX_MAX_RUNS];
    px_buffer text = {0};
    for (size_t i = 0; i < profile->run_count; i++)
        numbers[i] = profile->runs[i].number;
    px_buffer_ids(&text, numbers, profile->run_count, PX_MAX_RUNS);
    px_table_put_text(table, "runs");
    px_table_put_buffer(table, &text);
    for (size_t i = 0; profile->catalog.family.run_count && i < profile->run_count; i++) {
        if (profile->runs[i].standard)
            continue;
        px_table_put_format(table, "run %u", profile->runs[i].number);
        px_table_put_text(table, profile->runs[i].input.sources->name);
    }
    if (profile->catalog.family.run_count == 0 || profile->undecoded)
        return;
    px_name_run_numbers(facts->missing_runs, &text);
    px_buffer_put(&text, facts->missing_runs ? "" : "none");
    px_table_put_text(table, "missing runs");
    px_table_put_buffer(table, &text);
}

static void put_report(const px_printed *printed, proffx_table *table) {
    if (!isnan(whole_time(printed))) {
        px_table_put_text(table, "elapsed time");
        px_table_put_format(table, "%s s", px_fixed(whole_time(printed), 4).text);
    }
    if (!isnan(printed->sample_ms)) {
        px_table_put_text(table, "sampling interval");
        px_table_put_format(table, "%s ms", px_fixed(printed->sample_ms, 1).text);
    }
    put_count(table, "total cost", total_cost(printed) ? total_cost(printed)->total.cost : 0);
    put_text(table, "call graph", !printed->sampled ? NULL : printed->graph_count ? "yes" : "no");
    put_text(table, "values", "reported by the profiler, not derived from counters");
}

static void put_items(const proffx_profile *profile, const job_facts *facts, proffx_table *table) {
    const px_header *header = px_execution_at(profile, 0).header;
    const px_printed *printed = px_profile_printed(profile);
    put_text(table, "format", profile->format->name);
    put_text(table, "holds", profile->format->extent);
    put_text(table, "cpu", facts->cpu);
    px_table_put_text(table, "clock");
    px_table_put_format(table, header->clock_mhz != 0 ? "%s MHz" : "not given",
                        px_rounded(header->clock_mhz, 6).text);
    put_text(table, "profiler version", header->profiler_version);
    put_text(table, "program type", header->program_type);
    put_text(table, "measured", header->measured_time);
    put_count(table, "processes", facts->first.process_count);
    put_count(table, "printed processes", printed ? printed->printed_processes : 0);
    put_count(table, "threads", facts->threads);
    put_count(table, "spawns", facts->spawns);
    put_count(table, "nodes", facts->first.node_count);
    put_count(table, "CMGs", facts->first.site_count);
    if (printed)
        put_report(printed, table);
    if (profile->run_count)
        put_runs(profile, facts, table);
    for (size_t i = 0; i < facts->labels.count; i++)
        put_text(table, "label", facts->labels.items[i].text);
    put_assumptions(profile, facts, table);
}

proffx_status proffx_info(const proffx_profile *profile, proffx_table **table, proffx_error *error) {
    px_view view = {0};
    job_facts facts = {0};
    proffx_table *result = px_table_new("info");
    proffx_status status = px_view_load(&view, profile, NULL, NULL, error);
    if (status == PROFFX_OK && !gather_facts(profile, &view, &facts))
        status = px_no_memory(error);
    if (status == PROFFX_OK) {
        px_table_add_key(result, "item", PROFFX_TYPE_STRING);
        px_table_add_column(result, "value", PROFFX_TYPE_STRING, NULL);
        put_items(profile, &facts, result);
        describe(profile, &facts, result);
        px_table_warn_all(result, &view.warnings);
    }
    px_strings_clear(&facts.labels);
    px_view_clear(&view);
    return px_table_finish(result, status, table, error);
}
