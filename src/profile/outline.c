#include "profile/outline.h"

#include "base/memory.h"

size_t px_execution_count(const proffx_profile *profile) {
    return profile->run_count + (px_profile_printed(profile) != NULL);
}

px_execution px_execution_at(const proffx_profile *profile, size_t index) {
    if (index == profile->run_count)
        return (px_execution){.number = (unsigned)index + 1,
                              .file = px_job_first_file(&profile->job),
                              .file_count = profile->job.scans->count,
                              .header = &profile->job.printed_header};
    const px_run *run = &profile->runs[index];
    return (px_execution){run->number, run->input.sources->name, run->input.source_count, &run->input.header,
                          run->input.declared_processes};
}

uint32_t px_execution_numbered(const proffx_profile *profile, unsigned number) {
    for (uint32_t i = 0; i < px_execution_count(profile); i++)
        if (px_execution_at(profile, i).number == number)
            return i;
    return PX_NONE;
}

static px_outline outline_of_rows(const px_rows *rows) {
    return (px_outline){true,
                        rows->regions,
                        rows->region_count,
                        rows->numbered,
                        rows->process_count,
                        rows->most_threads,
                        rows->nodes.count,
                        rows->site_count};
}

static px_outline outline_of_report(const px_printed *printed) {
    return (px_outline){.known = true,
                        .regions = printed->regions,
                        .region_count = printed->region_count,
                        .numbered = !printed->sampled,
                        .process_count = printed->process_count,
                        .most_threads = PX_MAX(printed->thread_count, printed->thread_id_count)};
}

int px_run_column(const proffx_profile *profile, size_t run, const px_symbol *event) {
    uint32_t id = (uint32_t)(event - profile->catalog.symbols);
    for (int i = 1; i < profile->runs[run].input.header.column_count; i++)
        if (profile->runs[run].symbols[i] == id)
            return i;
    return PX_NO_COLUMN;
}

px_outline px_outline_at(const proffx_profile *profile, const px_view *view, size_t index) {
    if (index == profile->run_count)
        return outline_of_report(px_profile_printed(profile));
    return view->rows[index] ? outline_of_rows(view->rows[index]) : (px_outline){0};
}
