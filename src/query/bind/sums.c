#include "query/bind/sums.h"

#include "base/memory.h"

bool px_sum_tells(const proffx_profile *profile, px_input_spec spec, bool per_thread) {
    const px_run *run = &profile->runs[spec.run];
    if (spec.column == PX_NO_COLUMN)
        return spec.reduction == PX_PROCESSES;
    if (spec.column == PX_CALLS_COLUMN)
        return true;
    if (spec.column == run->input.header.time_column)
        return spec.reduction == PX_LARGEST;
    return spec.reduction == PX_SUM && !per_thread &&
           !profile->catalog.symbols[run->symbols[spec.column]].cmg_wide;
}

/* One process has one node. If all but one of its CMGs cannot have given that many cycles, it used them all.
 */
unsigned px_cmgs_of_sum(const proffx_profile *profile, const px_stored_run *run) {
    const px_chip *chip = profile->catalog.chip;
    double fastest = 0;
    for (size_t i = 0; chip && i < chip->clock_count; i++)
        fastest = PX_MAX(fastest, chip->clocks_mhz[i]);
    /* Half a core's worth is left for the system's own cores and for the timer. */
    double others = ((double)run->layout.cmgs - 1) * run->layout.cores_per_cmg + 0.5;
    return fastest > 0 && run->summed_mhz > others * fastest ? run->layout.cmgs : 0;
}
