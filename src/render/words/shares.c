#include "render/words/shares.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

/* Where nothing is known, the note has already named the runs. */
static void say_shares(px_buffer *text, px_slice shares, const char *marked, const char *mark) {
    if (isnan(px_slice_max(shares, PX_UNITS.percent)))
        return;
    for (size_t row = shares.first; row < shares.end; row++) {
        const char *name = px_get_text(shares.table, PX_UNITS.name, row);
        double percent = px_get_number(shares.table, PX_UNITS.percent, row);
        px_buffer_printf(text, "%s%s ", row == shares.first ? "" : ", ", name);
        if (isnan(percent))
            px_buffer_printf(text, "(needs %s)", px_get_text(shares.table, PX_UNITS.needs, row));
        else
            px_buffer_printf(text, "%s %%%s", px_fixed(percent, 1).text, strcmp(name, marked) ? "" : mark);
    }
}

void px_say_units(px_buffer *text, const px_section *section) {
    say_shares(text, px_section_rows(section, &PX_UNITS.schema),
               px_get_text(section->report, PX_REPORT.busiest_unit, section->row), " (the busiest)");
}

void px_say_mix(px_buffer *text, const px_section *section) {
    say_shares(text, px_section_rows(section, &PX_MIX.schema), "", "");
}

void px_say_counters(px_buffer *text, const px_section *section) {
    px_slice counters = px_section_rows(section, &PX_COUNTERS.schema);
    for (size_t row = counters.first; row < counters.end; row++) {
        const char *unit = px_get_text(counters.table, PX_COUNTERS.unit, row);
        px_buffer_printf(text, "%s%s %s%s%s", row == counters.first ? "" : ", ",
                         px_get_text(counters.table, PX_COUNTERS.name, row),
                         px_rounded(px_get_number(counters.table, PX_COUNTERS.value, row), 4).text,
                         *unit ? " " : "", unit);
    }
}
