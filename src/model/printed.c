#include "model/printed.h"

#include <stdlib.h>

const char *px_origin_of_values(const px_printed *printed) {
    static const char *const origins[] = {
        [PX_BY_FIPP] = "reported by the profiler, not derived from counters",
        [PX_BY_PERF] = ("from samples: a time runs from the first sample to the last, and waiting that spins "
                        "counts as work"),
        [PX_BY_FOLDED] = "counts of folded stacks, which give no times"};
    return origins[printed->samples.sampler];
}

bool px_printed_add_whole_region(px_printed *printed) {
    uint32_t name = px_strings_add_text(&printed->names, "all");
    printed->regions = name == PX_NONE ? NULL : malloc(sizeof *printed->regions);
    if (!printed->regions)
        return false;
    printed->regions[printed->region_count++] = (px_region){.name = printed->names.items[name].text};
    return true;
}

void px_printed_free(px_printed *printed) {
    if (!printed)
        return;
    px_samples_clear(&printed->samples);
    free(printed->process_ids);
    free(printed->thread_ids);
    free(printed->regions);
    free(printed->figures);
    px_strings_clear(&printed->names);
    px_mpi_free(printed->mpi);
    px_mpi_free(printed->mpi_averages);
    px_map_clear(&printed->mpi_processes);
    free(printed);
}
