/* What a profile says about its job and its runs. */
#include "profile/profile.h"

#include "base/memory.h"
#include "base/number.h"

#include <math.h>
#include <string.h>

uint32_t px_run_index(const proffx_profile *profile, unsigned number) {
    for (uint32_t i = 0; i < profile->run_count; i++)
        if (profile->runs[i].number == number)
            return i;
    return PX_NONE;
}

uint32_t px_standard_runs_present(const proffx_profile *profile) {
    uint32_t mask = 0;
    for (size_t i = 0; i < profile->run_count; i++)
        mask |= profile->runs[i].standard ? 1u << (profile->runs[i].number - 1) : 0;
    return mask;
}

uint32_t px_standard_runs_missing(const proffx_profile *profile) {
    return ((1u << profile->catalog.family.run_count) - 1) & ~px_standard_runs_present(profile);
}

void px_name_run_files(const proffx_profile *profile, uint32_t mask, px_buffer *out) {
    for (const char *comma = ""; mask; mask &= mask - 1, comma = ", ") {
        char file[64];
        px_family_run_text(&profile->catalog.family, PX_RUN_FILE, (unsigned)__builtin_ctz(mask) + 1, file,
                           sizeof file);
        px_buffer_printf(out, "%s%s", comma, file);
    }
}

void px_name_run_numbers(uint32_t mask, px_buffer *out) {
    uint32_t numbers[32];
    size_t count = 0;
    for (; mask; mask &= mask - 1)
        numbers[count++] = (uint32_t)__builtin_ctz(mask) + 1;
    px_buffer_ids(out, numbers, count, 32);
}

typedef struct job_facts {
    px_strings labels;
    size_t processes, threads, spawns;
    uint32_t missing_runs;
    const char *cpu;
} job_facts;

static int compare_appearance(const void *a, const void *b) {
    const px_region *x = a, *y = b;
    return x->appearance != y->appearance ? PX_ORDER(x->appearance, y->appearance) : px_region_compare(x, y);
}

static bool add_labels(const px_rows *rows, job_facts *facts) {
    px_region *regions = px_array(rows->region_count, sizeof *regions);
    bool sound = regions != NULL;
    if (sound) {
        memcpy(regions, rows->regions, rows->region_count * sizeof *regions);
        px_sort(regions, rows->region_count, sizeof *regions, compare_appearance);
    }
    for (size_t i = 0; sound && i < rows->region_count; i++) {
        sound = px_strings_add_text(&facts->labels, regions[i].name) != PX_NONE;
        facts->spawns = PX_MAX(facts->spawns, regions[i].spawn);
    }
    free(regions);
    return sound;
}

static bool gather_facts(const proffx_profile *profile, const px_view *view, job_facts *facts) {
    const px_catalog *catalog = &profile->catalog;
    bool sound = true;
    *facts = (job_facts){.processes = view->rows[0]->process_count};
    bool printed = px_profile_is_printed(profile);
    facts->cpu = profile->undecoded || (printed && !catalog->chip) ? "unknown"
                 : catalog->chip                                   ? catalog->chip->title
                                                                   : catalog->family.title;
    if (!profile->undecoded && !printed)
        facts->missing_runs = px_standard_runs_missing(profile);
    for (size_t i = 0; i < profile->run_count; i++) {
        facts->threads = PX_MAX(facts->threads, view->rows[i]->most_threads);
        sound = sound && add_labels(view->rows[i], facts);
    }
    return sound;
}

static void describe_runs(const proffx_profile *profile, const job_facts *facts, proffx_table *table) {
    px_buffer json = {0};
    for (size_t i = 0; i < profile->run_count; i++) {
        const px_run *run = &profile->runs[i];
        px_buffer_printf(&json, "%s{\"run\": %u, \"file\": ", i ? ", " : "[", run->number);
        px_buffer_json(&json, run->input.sources->name);
        px_buffer_put(&json, ", \"measured_time\": ");
        px_buffer_json(&json, run->input.header.measured_time);
        px_buffer_put(&json, "}");
    }
    px_buffer_put(&json, "]");
    px_table_set_attribute(table, "runs", &json);
    px_buffer_put(&json, "[");
    for (uint32_t mask = facts->missing_runs; mask; mask &= mask - 1)
        px_buffer_printf(&json, "%s%d", json.length > 1 ? ", " : "", __builtin_ctz(mask) + 1);
    px_buffer_put(&json, "]");
    px_table_set_attribute(table, "missing_runs", &json);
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

static void describe(const proffx_profile *profile, const px_view *view, const job_facts *facts,
                     proffx_table *table) {
    const px_header *header = &profile->runs->input.header;
    px_buffer json = {0};
    px_buffer_put(&json, "[");
    for (size_t i = 0; i < facts->labels.count; i++) {
        px_buffer_put(&json, i ? ", " : "");
        px_buffer_json(&json, facts->labels.items[i].text);
    }
    px_buffer_put(&json, "]");
    px_table_set_attribute(table, "labels", &json);
    px_table_set_number_attribute(table, "num_procs", (double)facts->processes);
    px_table_set_number_attribute(table, "num_threads", (double)facts->threads);
    px_table_set_number_attribute(table, "num_nodes",
                                  view->rows[0]->nodes.count ? (double)view->rows[0]->nodes.count : NAN);
    px_table_set_text_attribute(table, "format", profile->format->name);
    px_table_set_text_attribute(table, "cpu", facts->cpu);
    px_table_set_number_attribute(table, "clock_mhz", header->clock_mhz != 0 ? header->clock_mhz : NAN);
    px_table_set_text_attribute(table, "profiler_version", header->profiler_version);
    px_table_set_text_attribute(table, "program_type", header->program_type);
    describe_runs(profile, facts, table);
    if (px_profile_is_printed(profile))
        describe_report(px_profile_printed(profile), table);
}

void px_describe_job(const proffx_profile *profile, const px_view *view, proffx_table *table) {
    job_facts facts;
    if (gather_facts(profile, view, &facts))
        describe(profile, view, &facts, table);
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
    if (px_profile_is_printed(profile))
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

static void put_items(const proffx_profile *profile, const px_view *view, const job_facts *facts,
                      proffx_table *table) {
    const px_header *header = &profile->runs->input.header;
    const px_printed *printed = px_profile_printed(profile);
    put_text(table, "format", profile->format->name);
    put_text(table, "cpu", facts->cpu);
    px_table_put_text(table, "clock");
    px_table_put_format(table, header->clock_mhz != 0 ? "%s MHz" : "not given",
                        px_rounded(header->clock_mhz, 6).text);
    put_text(table, "profiler version", header->profiler_version);
    put_text(table, "program type", header->program_type);
    put_text(table, "measured", header->measured_time);
    put_count(table, "processes", facts->processes);
    put_count(table, "printed processes", printed ? printed->printed_processes : 0);
    put_count(table, "threads", facts->threads);
    put_count(table, "spawns", facts->spawns);
    put_count(table, "nodes", view->rows[0]->nodes.count);
    put_count(table, "CMGs", view->rows[0]->site_count);
    if (printed)
        put_report(printed, table);
    else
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
        put_items(profile, &view, &facts, result);
        describe(profile, &view, &facts, result);
        px_table_warn_all(result, &view.warnings);
    }
    px_strings_clear(&facts.labels);
    px_view_clear(&view);
    return px_table_finish(result, status, table, error);
}
