#include "render/sections.h"

#include "base/memory.h"

#include <string.h>

static void move_to(px_section *section, size_t row) {
    section->row = row;
    for (size_t i = 0; i < PX_MIN(proffx_table_part_count(section->report), PX_MOST_PARTS); i++) {
        section->parts[i] =
            row ? section->parts[i] : (px_slice){.table = proffx_table_part(section->report, i)};
        px_slice_follow(&section->parts[i], section->report, row);
    }
}

/* Two passes, since the parts can only be followed from their first row. */
bool px_section_next(px_section *section) {
    size_t rows = proffx_table_row_count(section->report);
    while (section->step < 2 * rows) {
        bool second_pass = section->step >= rows;
        move_to(section, section->step++ % rows);
        if (second_pass ==
            (strcmp(px_get_text(section->report, PX_REGION.region, section->row), "all") == 0)) {
            section->next++;
            return true;
        }
    }
    return false;
}

px_slice px_section_rows(const px_section *section, const px_schema *part) {
    const proffx_table *table = px_get_part(section->report, part);
    for (size_t i = 0; table && i < PX_MOST_PARTS; i++)
        if (section->parts[i].table == table)
            return section->parts[i];
    return (px_slice){0};
}

px_slice px_section_findings(const px_section *section) {
    return px_slice_find(px_get_part(section->report, &PX_FINDINGS.schema), section->report, section->row);
}

px_slice px_job_findings(const proffx_table *report) {
    return px_slice_without_region(px_get_part(report, &PX_FINDINGS.schema));
}
