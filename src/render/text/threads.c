#include "render/text/threads.h"

#include "base/memory.h"
#include "base/number.h"
#include "render/threads.h"

#include <math.h>

enum { SIDE_BY_SIDE = 6, NAME_WIDTH = 30 };

static void put_line(px_out *out, px_slice threads, size_t column) {
    const char *name = proffx_table_column_name(threads.table, column),
               *unit = proffx_table_column_unit(threads.table, column);
    px_buffer label = {0};
    if (isnan(px_slice_max(threads, (px_number_column){name})))
        return;
    px_buffer_printable(&label, name);
    px_buffer_put(&label, *unit ? " [" : "");
    px_buffer_printable(&label, unit);
    px_buffer_put(&label, *unit ? "]" : "");
    px_buffer_printf(&out->text, "  %-*s", NAME_WIDTH, px_buffer_text(&label));
    px_out_release(out, &label);
    for (size_t row = threads.first; row < threads.end; row++) {
        double value = proffx_table_number(threads.table, column, row);
        px_buffer_printf(&out->text, " %10s",
                         (*unit == '%' ? px_fixed(value, 2) : px_rounded(value, 4)).text);
    }
    px_buffer_put(&out->text, "\n");
}

static bool is_published(const proffx_table *report, const proffx_table *part) {
    for (size_t i = 0; i < proffx_table_part_count(report); i++)
        if (proffx_table_part(report, i) == part)
            return true;
    return false;
}

void px_text_threads(px_out *out, const px_section *section) {
    px_slice threads = px_section_threads(section);
    if (!px_slice_size(threads) || !is_published(section->report, threads.table))
        return;
    px_buffer_put(&out->text, "\n  The lines above are of the whole job. The chosen threads, as measured:\n");
    for (size_t first = threads.first; first < threads.end && px_out_drain(out); first += SIDE_BY_SIDE) {
        px_buffer_put(&out->text, "\n");
        for (size_t column = proffx_table_find_column(threads.table, PX_THREAD_ROWS.process.name);
             column < proffx_table_column_count(threads.table); column++)
            put_line(out, (px_slice){threads.table, first, PX_MIN(first + SIDE_BY_SIDE, threads.end)},
                     column);
    }
}
