#include "answers/report/charts.h"

#include "answers/report/chart_heat.h"
#include "answers/report/chart_ranks.h"
#include "base/memory.h"

enum { MOST_CHARTED_REGIONS = 12 };

static const struct {
    const px_schema *part;
    bool (*add_region)(proffx_table *part, const px_summary *summary,
                       size_t region); /* false without memory */
} charts[PX_CHART_COUNT] = {
    {&PX_BREAKDOWN.schema, px_add_breakdown},
    {&PX_HEAT.schema, px_add_heat},
    {&PX_DISTRIBUTION.schema, px_add_distribution},
};

proffx_status px_make_charts(proffx_table *parts[PX_CHART_COUNT], const px_summary *summary,
                             const size_t *regions, size_t count, proffx_error *error) {
    bool sound = true;
    for (size_t chart = 0; chart < PX_COUNT(charts); chart++) {
        parts[chart] = px_table_of(charts[chart].part, px_region_variant(summary->job));
        for (size_t i = 0; sound && i < PX_MIN(count, MOST_CHARTED_REGIONS); i++)
            sound = charts[chart].add_region(parts[chart], summary, regions[i]);
    }
    return sound ? PROFFX_OK : px_no_memory(error);
}
