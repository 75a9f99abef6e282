/* How a region's instructions, misses, power and MPI time divide. */
#include "render/charts/charts.h"

#include "base/memory.h"
#include "render/charts/bars.h"
#include "render/threads.h"
#include "table/mpi_parts.h"

#include <math.h>

enum { MOST_FUNCTIONS = 10 };

#define LEAST_PERCENT 0.05

static void draw_shares(px_out *out, px_slice shares, const char *caption, double whole, px_color color) {
    px_bars bars = {.caption = caption, .unit = "%", .whole = whole};
    for (size_t row = shares.first; row < shares.end; row++)
        px_bars_add(&bars, (px_bar){.name = px_get_text(shares.table, PX_MIX.name, row),
                                    .value = px_get_number(shares.table, PX_MIX.percent, row),
                                    .color = color});
    if (bars.count > 1)
        px_bars_draw(out, &bars);
}

void px_chart_mix(px_out *out, const px_section *section) {
    draw_shares(out, px_section_rows(section, &PX_MIX.schema), "Instruction mix [% of instructions]", 100,
                (px_color){PX_BLUE});
}

void px_chart_units(px_out *out, const px_section *section) {
    draw_shares(out, px_section_rows(section, &PX_UNITS.schema), "Busy rates [%]", 100, (px_color){PX_BUSY});
}

static void add_detail(px_bars *bars, const px_section *section, const char *name, const char *label,
                       px_color color) {
    px_bars_add(bars, (px_bar){name, label, px_section_detail(section, name), color, 0});
}

void px_chart_misses(px_out *out, const px_section *section) {
    const px_color demand = {PX_RED}, prefetch = {PX_SKY};
    px_bars bars = {.caption = "Misses by origin [% of that cache's misses]", .unit = "%", .whole = 100};
    add_detail(&bars, section, "l1d_miss_demand_share", "L1D, demand", demand);
    add_detail(&bars, section, "l1d_miss_hwpf_share", "L1D, hardware prefetch", prefetch);
    add_detail(&bars, section, "l1d_miss_swpf_share", "L1D, software prefetch", prefetch);
    add_detail(&bars, section, "l2_miss_demand_share", "L2, demand", demand);
    add_detail(&bars, section, "l2_miss_hwpf_share", "L2, hardware prefetch", prefetch);
    add_detail(&bars, section, "l2_miss_swpf_share", "L2, software prefetch", prefetch);
    if (isnan(px_section_detail(section, "l2_miss_hwpf_share")))
        add_detail(&bars, section, "l2_miss_prefetch_share", "L2, prefetch", prefetch);
    px_bars_draw(out, &bars);
}

void px_chart_power(px_out *out, const px_section *section) {
    const px_color color = {PX_ORANGE};
    px_bars bars = {.caption = "Power of the cores and CMGs in use [W]", .unit = "W"};
    add_detail(&bars, section, "power_core", "Cores", color);
    add_detail(&bars, section, "power_l2", "L2 caches", color);
    add_detail(&bars, section, "power_memory", "Memory", color);
    px_bars_draw(out, &bars);
}

void px_chart_time_split(px_out *out, const px_section *section) {
    const struct {
        px_number_column column;
        px_color color;
    } kinds[] = {{PX_TIME_SPLIT.computation, {PX_GREEN}},
                 {PX_TIME_SPLIT.mpi, {PX_ORANGE}},
                 {PX_TIME_SPLIT.thread_waits, {PX_PURPLE}},
                 {PX_TIME_SPLIT.uncounted, {PX_GREY}}};
    px_slice split = px_section_rows(section, &PX_TIME_SPLIT.schema);
    px_bars bars = {.caption = "Computation and MPI [% of the ranks' time]", .unit = "%"};
    if (!px_slice_size(split) || isnan(px_get_number(split.table, PX_TIME_SPLIT.mpi, split.first)))
        return;
    bool with_waits = isnan(px_get_number(split.table, PX_TIME_SPLIT.thread_waits, split.first));
    for (size_t i = 0; i < PX_COUNT(kinds); i++)
        px_bars_add(&bars, (px_bar){.name = kinds[i].column.name,
                                    .label = i == 0 && with_waits ? "Computation, thread waits" : NULL,
                                    .value = px_get_number(split.table, kinds[i].column, split.first),
                                    .color = kinds[i].color});
    px_bars_draw(out, &bars);
}

void px_chart_mpi(px_out *out, const px_section *section) {
    px_slice functions = px_section_rows(section, &PX_MPI_CALLS.schema);
    px_bars bars = {.caption = "Costliest MPI functions [% of the ranks' time]", .unit = "%", .whole = 10};
    for (size_t row = functions.first; row < PX_MIN(functions.end, functions.first + MOST_FUNCTIONS); row++) {
        const char *function = px_get_text(functions.table, PX_MPI_CALLS.function, row);
        if (px_get_number(functions.table, PX_MPI_CALLS.percent, row) < LEAST_PERCENT)
            continue;
        px_bars_add(&bars, (px_bar){function,
                                    function,
                                    px_get_number(functions.table, PX_MPI_CALLS.percent, row),
                                    {PX_ORANGE},
                                    0});
    }
    px_bars_draw(out, &bars);
}
