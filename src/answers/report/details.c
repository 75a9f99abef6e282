#include "answers/report/details.h"

#include "answers/report/chart_ranks.h"
#include "base/memory.h"
#include "base/number.h"
#include "diagnosis/accounting.h"
#include "table/parts_page.h"

#include <limits.h>
#include <string.h>

/* A job of up to ALL_THREADS is shown whole, and of a larger one about SOME_THREADS. */
enum { ALL_THREADS = 96, SOME_THREADS = 48, FEWEST_RANKS = 3, MOST_RANKS = 12, MOST_REGIONS = 32 };

bool px_name_details(px_strings *names) {
    static const char *const figures[] = {"l1d_miss_demand_share",
                                          "l1d_miss_hwpf_share",
                                          "l1d_miss_swpf_share",
                                          "l2_miss_demand_share",
                                          "l2_miss_prefetch_share",
                                          "l2_miss_hwpf_share",
                                          "l2_miss_swpf_share",
                                          "power_core",
                                          "power_l2",
                                          "power_memory"};
    bool sound = true;
    for (size_t i = 0; i < PX_COUNT(figures); i++)
        sound &= px_strings_add_text(names, figures[i]) != PX_NONE;
    return sound;
}

static bool is_chosen(const px_detailing *about) {
    return about->query->processes.count || about->query->threads.count;
}

static size_t first_marked_region(const px_detailing *about) {
    const proffx_table *job = about->summary->job;
    return about->order[job->row_count > 1 && strcmp(px_region_at(job, about->order[0]).name, "all") == 0];
}

static proffx_status pick_ranks(const px_detailing *about, proffx_query *choice, px_buffer *shown,
                                proffx_error *error) {
    const px_summary *summary = about->summary;
    size_t threads = PX_MAX(summary->most_threads, 1), region = first_marked_region(about);
    size_t count = PX_MIN(PX_MAX(SOME_THREADS / threads, FEWEST_RANKS), MOST_RANKS);
    uint32_t ids[MOST_RANKS];
    if (summary->listed_processes * threads <= ALL_THREADS || summary->listed_processes <= count)
        return PROFFX_OK;
    if (!px_spread_ranks(summary, region, ids, &count))
        return px_no_memory(error);
    px_buffer_printf(shown, "Single threads are shown for %zu of the %zu ranks:", count,
                     summary->listed_processes);
    for (size_t i = 0; i < count; i++) {
        px_number id = px_fixed(ids[i], 0);
        px_buffer_printf(shown, "%s %s%s", i ? "," : "", id.text,
                         i + 1 == count ? " (the slowest)"
                         : i == 0       ? " (the fastest)"
                                        : "");
        PX_TRY(proffx_query_add_processes(choice, id.text, error));
    }
    px_buffer_printf(shown, ", evenly spaced in the order of their time in %s. -p chooses others.",
                     px_region_at(summary->job, region).name);
    return count ? PROFFX_OK : proffx_query_add_processes(choice, "0", error);
}

static void add_figure(proffx_table *part, const proffx_table *from, const char *name, size_t region) {
    px_add_region_row(part, from, region);
    px_set_text(part, PX_DETAILS.name, name);
    px_set_real(part, PX_DETAILS.value, px_cell(from, name, region));
}

static void add_job_figures(const px_detailing *about, const bool *regions, proffx_table *report) {
    const px_summary *summary = about->summary;
    proffx_table *part = px_table_of(&PX_DETAILS.schema, px_region_variant(summary->job));
    for (size_t region = 0; region < summary->job->row_count; region++) {
        const proffx_table *figures = regions[region] ? px_steady_figures(summary, region) : NULL;
        for (size_t i = 0; figures && i < summary->asked.count; i++)
            add_figure(part, figures, summary->asked.items[i].name, region);
        for (size_t i = 0; figures && i < proffx_table_column_count(about->own); i++)
            add_figure(part, about->own, proffx_table_column_name(about->own, i), region);
    }
    px_table_add_unpublished(report, part);
}

static proffx_status add_threads(const px_detailing *about, const proffx_query *choice, const bool *regions,
                                 proffx_table *report, proffx_error *error) {
    px_thread_request request = {about->summary, choice, about->units, regions, about->flags & PROFFX_FULL};
    proffx_table *legend = px_table_of(&PX_LEGEND.schema, 0), *threads;
    proffx_status status = px_read_threads(about->profile, &request, legend, &threads, error);
    px_table_add_unpublished(report, legend);
    (is_chosen(about) ? px_table_add_part : px_table_add_unpublished)(report, threads);
    /* A text report need not print single threads. */
    return status == PROFFX_ERROR_LACKING && !is_chosen(about) ? PROFFX_OK : status;
}

static proffx_status add_some_threads(const px_detailing *about, const bool *regions, proffx_table *report,
                                      px_buffer *shown, proffx_error *error) {
    if (!(about->flags & PROFFX_FULL) && !px_best_buckets(about->summary)->complete)
        return PROFFX_OK;
    proffx_query *picked = proffx_query_new();
    proffx_status status = picked ? pick_ranks(about, picked, shown, error) : px_no_memory(error);
    if (status == PROFFX_OK)
        status = add_threads(
            about, &(proffx_query){.processes = picked->processes, .regions = about->query->regions}, regions,
            report, error);
    proffx_query_free(picked);
    return status;
}

static proffx_status add_figures(const px_detailing *about, proffx_table *report, px_buffer *shown,
                                 proffx_error *error) {
    size_t count = about->summary->job->row_count;
    bool *regions = px_zeroed(count, sizeof *regions);
    if (!regions)
        return px_no_memory(error);
    for (size_t i = 0; i < count; i++)
        regions[about->order[i]] = i < MOST_REGIONS || is_chosen(about);
    add_job_figures(about, regions, report);
    if (is_chosen(about))
        px_buffer_put(shown, "Single threads are shown as chosen; all other figures are of the whole job.");
    proffx_status status = is_chosen(about) ? add_threads(about, about->query, regions, report, error)
                                            : add_some_threads(about, regions, report, shown, error);
    free(regions);
    return status;
}

/* A path of dots alone names no job, so it is spelt out. */
static void put_path(proffx_table *origin, const char *path) {
    char whole[PATH_MAX];
    px_set_text(origin, PX_ORIGIN.path, !path[strspn(path, "./")] && realpath(path, whole) ? whole : path);
}

proffx_status px_add_details(const px_detailing *about, proffx_table *report, proffx_error *error) {
    px_buffer shown = {0};
    bool wanted = about->flags & PROFFX_DETAILS && about->summary->job->row_count;
    proffx_status status = wanted ? add_figures(about, report, &shown, error) : PROFFX_OK;
    proffx_table *origin = px_table_of(&PX_ORIGIN.schema, 0);
    px_add_row(origin);
    put_path(origin, about->summary->name);
    px_set_text(origin, PX_ORIGIN.cpu, about->summary->named_cpu);
    px_set_text(origin, PX_ORIGIN.measured, about->summary->measured);
    px_set_buffer(origin, PX_ORIGIN.shown, &shown);
    px_table_add_unpublished(report, origin);
    return status;
}
