/* The charts, a file each. Each draws nothing where its figures are missing. */
#ifndef PX_RENDER_CHARTS_CHARTS_H
#define PX_RENDER_CHARTS_CHARTS_H

#include "render/output.h"
#include "render/sections.h"
#include "render/stories.h"

/* Of one region of a report. */
void px_chart_buckets(px_out *out, const px_section *section);
void px_chart_breakdown(px_out *out, const px_section *section);
bool px_breakdown_is_by_thread(const px_section *section);
/* One view of some of the section's threads, on the scale of them all. See render/threads.h. */
void px_chart_threads(px_out *out, const px_section *section, px_slice threads, px_slice view);
void px_chart_units(px_out *out, const px_section *section);
void px_chart_mix(px_out *out, const px_section *section);
void px_chart_misses(px_out *out, const px_section *section);
void px_chart_power(px_out *out, const px_section *section);
void px_chart_time_split(px_out *out, const px_section *section);
void px_chart_mpi(px_out *out, const px_section *section);
void px_chart_samples(px_out *out, const px_section *section);
void px_chart_heat(px_out *out, const px_section *section);
void px_chart_run_times(px_out *out, const px_section *section);
void px_chart_distribution(px_out *out, const px_section *section);

void px_chart_roofline(px_out *out, const proffx_table *report);
void px_chart_flame(px_out *out, const proffx_table *calls);
/* Of one region of a diff: where the time goes on each side. */
void px_chart_sides(px_out *out, const px_story *story);
/* Of rows of a diff, which are buckets or else have the user's names. */
void px_chart_savings(px_out *out, px_slice rows, bool of_cycles);
/* A flame graph, and the panels of a plot, as files of their own. */
void px_svg_calls(px_out *out, const proffx_table *table);
void px_svg_plot(px_out *out, const proffx_table *table);

/* Of one region of a scale. */
void px_chart_speedup(px_out *out, px_slice jobs);

#endif
