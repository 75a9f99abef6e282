#include "profile/outline.h"

#include "base/memory.h"

size_t px_execution_count(const proffx_profile *profile) {
    return profile->run_count;
}

px_execution px_execution_at(const proffx_profile *profile, size_t index) {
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

px_outline px_outline_at(const proffx_profile *profile, const px_view *view, size_t index) {
    (void)profile;
    return view->rows[index] ? outline_of_rows(view->rows[index]) : (px_outline){0};
}
