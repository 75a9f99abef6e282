/* A report, region by region. */
#ifndef PX_RENDER_SECTIONS_H
#define PX_RENDER_SECTIONS_H

#include "render/slices.h"

enum { PX_MOST_PARTS = 64 };

/* One region of a report, with its rows in each part. */
typedef struct px_section {
    const proffx_table *report;
    size_t row, step;
    size_t next; /* how many sections there have been */
    px_slice parts[PX_MOST_PARTS];
} px_section;

/* Start from (px_section){.report = table}. False after the last region. The whole program,
 * `all`, comes after the marked regions, which are what its user asked about. */
bool px_section_next(px_section *section);
/* The region's rows in a part that follows the report's order; empty if the report has no such part. */
px_slice px_section_rows(const px_section *section, const px_schema *part);
/* Findings are in an order of their own. */
px_slice px_section_findings(const px_section *section);
/* The findings that are about no one region. */
px_slice px_job_findings(const proffx_table *report);

#endif
