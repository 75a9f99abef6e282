#include "profile/perf_runs.h"

#include "base/text.h"
#include "formats/perf/events.h"

#include <string.h>

bool px_can_alias(const px_catalog *catalog, const char *name) {
    return strcmp(name, PX_PERF_CYCLES) != 0 && !px_catalog_find(catalog, name);
}

static uint32_t count_of(const px_catalog *catalog, const char *constant) {
    double value = px_catalog_constant(catalog, constant);
    return value >= 1 && value <= UINT16_MAX ? (uint32_t)value : 0;
}

/* Arm's event for cycles serves as well as their own counter. */
static void find_cycles(const px_catalog *catalog, px_header *header) {
    const px_symbol *event = px_catalog_find(catalog, "CPU_CYCLES");
    for (int i = 1; event && header->cycles_column == PX_NO_COLUMN && i < header->column_count; i++)
        if (px_text_equal_nocase(header->headings[i].name, "CPU_CYCLES") ||
            (event->code != PX_NONE && header->headings[i].code == event->code))
            header->cycles_column = i;
}

/* The counts of stalls are generic, and among perf's defaults. */
static const char *undecoded_event(const px_catalog *catalog, const px_header *header) {
    for (int i = 1; i < header->column_count; i++)
        if (!px_catalog_find(catalog, header->headings[i].name) &&
            !px_text_starts(header->headings[i].name, "stalled_"))
            return header->headings[i].name;
    return NULL;
}

static bool warn_of_unnamed_cpu(proffx_profile *profile) {
    const char *event = NULL;
    for (size_t i = 0; !event && i < profile->run_count; i++)
        event = undecoded_event(&profile->catalog, &profile->runs[i].input.header);
    return !event ||
           px_warn(&profile->warnings, PX_W_cpu_unnamed,
                   "perf stat does not name the CPU, so events such as %s are only counted; if it is an "
                   "A64FX, --cpu a64fx gives their metrics and advice",
                   event);
}

proffx_status px_prepare_perf_runs(proffx_profile *profile, proffx_error *error) {
    px_catalog *catalog = &profile->catalog;
    if (catalog->slot_code_count)
        return px_fail_at(error, PROFFX_ERROR_INPUT, px_job_first_file(&profile->job), 0,
                          "is %s, which the CPU '%s' does not write", profile->format->name,
                          catalog->family.title);
    if (strcmp(profile->format->tool, "record") == 0)
        catalog->family.run_texts[PX_RUN_FILE] = "run #";
    else if (!profile->named_cpu)
        catalog->family.title = "any CPU";
    for (size_t i = 0; i < profile->run_count; i++) {
        px_stored_run *run = &profile->runs[i].input;
        run->layout = (px_core_layout){count_of(catalog, "cmgs_per_node"), count_of(catalog, "cores_per_cmg"),
                                       count_of(catalog, "first_compute_core")};
        find_cycles(catalog, &run->header);
        if (catalog->family.run_count && run->header.cycles_column == PX_NO_COLUMN &&
            !px_warn(&profile->warnings, PX_W_no_cycles,
                     "a run does not count cycles, so its counts give no shares of the time and no "
                     "diagnosis; add cycles to the events of every run"))
            return px_no_memory(error);
    }
    return !px_cpu_is_unnamed(profile) || warn_of_unnamed_cpu(profile) ? PROFFX_OK : px_no_memory(error);
}
