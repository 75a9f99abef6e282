/* info: what the files hold. */
#include "profile/facts.h"

#include "base/memory.h"
#include "base/number.h"

#include <math.h>

static void put_text(proffx_table *table, const char *item, const char *value) {
    if (!value)
        return;
    px_table_put_text(table, item);
    px_table_put_text(table, value);
}

static void put_count(proffx_table *table, const char *item, size_t value) {
    put_text(table, item, value ? px_fixed((double)value, 0).text : NULL);
}

static void put_assumptions(const proffx_profile *profile, const px_job_facts *facts, proffx_table *table) {
    const px_symbol *cores = px_catalog_find(&profile->catalog, "cores_per_node");
    if (!cores || isnan(cores->value))
        return;
    put_text(table, "assumed", profile->named_cpu ? NULL : "the chip, from its clock (--cpu names it)");
    if (profile->run_count == 0)
        return;
    px_table_put_text(table, "assumed");
    px_table_put_format(table, "ranks packed onto nodes by their thread count: %zu to a node of %s cores",
                        PX_MAX((size_t)cores->value / PX_MAX(facts->threads, 1), 1),
                        px_fixed(cores->value, 0).text);
}

static void put_runs(const proffx_profile *profile, const px_job_facts *facts, proffx_table *table) {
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
    if (!isnan(px_whole_time(printed))) {
        px_table_put_text(table, "elapsed time");
        px_table_put_format(table, "%s s", px_fixed(px_whole_time(printed), 4).text);
    }
    if (!isnan(printed->samples.sample_ms)) {
        px_table_put_text(table, "sampling interval");
        px_table_put_format(table, "%s ms", px_fixed(printed->samples.sample_ms, 1).text);
    }
    if (*px_sampled_event(&printed->samples))
        put_text(table, "event", px_sampled_event(&printed->samples));
    put_text(table, "unit of cost", printed->samples.weighed_in);
    put_count(table, "total cost", px_total_cost(printed) ? px_total_cost(printed)->total.cost : 0);
    put_text(table, "call graph", !printed->sampled ? NULL : printed->samples.graph_count ? "yes" : "no");
    put_text(table, "values", px_origin_of_values(printed));
}

static void put_items(const proffx_profile *profile, const px_job_facts *facts, proffx_table *table) {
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
    put_count(table, "printed processes",
              printed && printed->samples.sampler == PX_BY_FIPP ? printed->printed_processes : 0);
    put_count(table, "threads", px_adds_threads(profile) ? 0 : facts->threads);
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
    px_job_facts facts = {0};
    proffx_table *result = px_table_new("info");
    proffx_status status = px_view_load(&view, profile, NULL, NULL, error);
    if (status == PROFFX_OK && !px_gather_facts(profile, &view, &facts))
        status = px_no_memory(error);
    if (status == PROFFX_OK) {
        px_table_add_key(result, "item", PROFFX_TYPE_STRING);
        px_table_add_column(result, "value", PROFFX_TYPE_STRING, NULL);
        put_items(profile, &facts, result);
        px_describe_facts(profile, &facts, result);
        px_table_warn_all(result, &view.warnings);
    }
    px_strings_clear(&facts.labels);
    px_view_clear(&view);
    return px_table_finish(result, status, table, error);
}
