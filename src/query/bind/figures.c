#include "query/bind/figures.h"

#include "base/memory.h"

#include <string.h>

px_figure px_figure_of(const px_reported *figure) {
    static const char *const fields[PX_FIGURE_COUNT] = {
        [PX_FIGURE_PROCESSES] = "processes",
        [PX_FIGURE_THREADS] = "threads",
        [PX_FIGURE_CALLS] = "calls",
        [PX_FIGURE_ELAPSED] = "elapsed_time",
        [PX_FIGURE_ELAPSED_MEAN] = "elapsed_mean",
        [PX_FIGURE_ELAPSED_MIN] = "elapsed_min",
        [PX_FIGURE_USER] = "user_time",
        [PX_FIGURE_SYSTEM] = "system_time",
        [PX_FIGURE_FLOP] = "flop",
        [PX_FIGURE_INSTRUCTIONS] = "instructions",
        [PX_FIGURE_GFLOPS] = "gflops",
        [PX_FIGURE_MFLOPS] = "mflops",
        [PX_FIGURE_PEAK] = "peak_ratio",
        [PX_FIGURE_GIPS] = "gips",
        [PX_FIGURE_MIPS] = "mips",
        [PX_FIGURE_MIPS_PEAK] = "mips_peak_ratio",
        [PX_FIGURE_IPC] = "ipc",
        [PX_FIGURE_SIMD] = "simd_ratio",
        [PX_FIGURE_SVE] = "sve_op_ratio",
        [PX_FIGURE_MEMORY] = "memory_throughput",
        [PX_FIGURE_MEMORY_PEAK] = "memory_peak_ratio",
        [PX_FIGURE_MEMORY_ROOF] = "peak_memory_throughput",
        [PX_FIGURE_INTENSITY] = "arithmetic_intensity",
        [PX_FIGURE_MONITOR_TIME] = "monitor_time",
    };
    px_figure field = 0;
    while (field < PX_FIGURE_COUNT && strcmp(fields[field], figure->field) != 0)
        field++;
    return field;
}

bool px_is_printed(const proffx_profile *profile, const px_reported *figure) {
    const px_printed *printed = px_profile_printed(profile);
    /* The header gives these two, whatever the tables hold. */
    uint32_t known = 1u << PX_FIGURE_PROCESSES | 1u << PX_FIGURE_THREADS;
    for (size_t level = 0; level < PX_COUNT(printed->known); level++)
        known |= printed->known[level];
    return known >> px_figure_of(figure) & 1;
}

proffx_status px_bind_figure(px_binder *binder, const px_reported *figure, px_reduction reduction,
                             uint32_t *step) {
    int field = (int)px_figure_of(figure);
    if (reduction != PX_SUM || !px_is_printed(binder->profile, figure))
        return px_bind_lacking(binder, figure->name, PX_NONE);
    *step = px_bind_input(binder, (px_input_spec){PX_PART_PRINTED, 0, field, PX_SUM, PX_NONE},
                          field >= PX_WHOLE_FIGURES);
    return PROFFX_OK;
}
