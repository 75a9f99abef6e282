#include "render/sections.h"

#include "base/memory.h"

bool px_section_next(px_section *section) {
    if (section->next >= proffx_table_row_count(section->report))
        return false;
    section->row = section->next++;
    for (size_t i = 0; i < PX_MIN(proffx_table_part_count(section->report), PX_MOST_PARTS); i++) {
        section->parts[i].table = proffx_table_part(section->report, i);
        px_slice_follow(&section->parts[i], section->report, section->row);
    }
    return true;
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
