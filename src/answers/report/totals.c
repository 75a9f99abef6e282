#include "answers/report/totals.h"

#include "table/parts_page.h"

#include <string.h>

static bool is_all(const px_summary *summary, size_t row) {
    px_region region = px_region_at(summary->job, row);
    return region.spawn == 0 && strcmp(region.name, "all") == 0;
}

void px_add_totals(proffx_table *report, const px_summary *summary, bool chosen) {
    const px_summary *whole = summary->whole ? summary->whole : summary;
    proffx_table *totals = px_table_of(&PX_TOTALS.schema, 0);
    double seconds = 0, energy = 0;
    size_t regions = 0, all = 0, count = whole->job->row_count;
    while (all < count && !is_all(whole, all))
        all++;
    for (size_t row = 0; row < count; row++) {
        if (all < count ? row != all : whole->nests[row].holder != PX_NO_HOLDER)
            continue;
        seconds += px_cell(whole->job, "elapsed_median", row);
        energy += px_cell(whole->job, "energy", row);
        regions++;
    }
    px_add_row(totals);
    px_set_real(totals, PX_TOTALS.seconds, seconds);
    px_set_real(totals, PX_TOTALS.energy, energy);
    px_set_count(totals, PX_TOTALS.regions, regions);
    px_set_count(totals, PX_TOTALS.chosen, chosen);
    px_table_add_unpublished(report, totals);
}
