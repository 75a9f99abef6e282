/* The seconds that each bucket or procedure lost or gained. */
#include "render/charts/charts.h"

#include "base/memory.h"
#include "render/charts/colors.h"
#include "render/charts/svg.h"

#include <math.h>

enum { MOST_BARS = 25, MIDDLE = 350, REACH = 130, STEP = 16, LONGEST_NAME = 30 };

static void draw_name(px_out *out, const char *name, bool ours, double y) {
    px_buffer label = {0};
    px_say_label(&label, name, ours, LONGEST_NAME);
    px_svg_label(out, MIDDLE - REACH - 6, y + 10, "end", px_buffer_text(&label));
    px_out_release(out, &label);
}

static void draw_saving(px_out *out, const proffx_table *table, size_t row, double y, double most) {
    double saved = px_get_number(table, PX_DIFF.saved, row),
           width = isnan(saved) ? 0 : REACH * fabs(saved) / most;
    px_buffer tip = {0};
    px_buffer_printf(&tip, "%s: %s s before, %s s after", px_get_text(table, PX_DIFF.name, row),
                     px_rounded(px_get_number(table, PX_DIFF.base, row), 4).text,
                     px_rounded(px_get_number(table, PX_DIFF.new, row), 4).text);
    px_svg_box(out, saved < 0 ? MIDDLE - width : MIDDLE, y, width, STEP - 3, saved < 0 ? PX_RED : PX_BLUE,
               &tip);
    px_svg_label(out, MIDDLE + 4 + (saved < 0 ? 0 : width), y + 10, "start",
                 px_rounded(fabs(saved) < most / 1000 ? 0 : saved, 3).text);
}

void px_chart_savings(px_out *out, px_slice rows, bool of_cycles) {
    size_t bars = PX_MIN(px_slice_size(rows), MOST_BARS);
    double most = 0;
    for (size_t bar = 0; bar < bars; bar++)
        most = fmax(most, fabs(px_get_number(rows.table, PX_DIFF.saved, rows.first + bar)));
    if (most == 0)
        return;
    px_svg_begin(out, MIDDLE + REACH + 66, STEP * (double)bars + 8, "Seconds lost (left) and gained (right)");
    for (size_t bar = 0; bar < bars; bar++) {
        double y = 4 + STEP * (double)bar;
        draw_name(out, px_get_text(rows.table, PX_DIFF.name, rows.first + bar), of_cycles, y);
        draw_saving(out, rows.table, rows.first + bar, y, most);
    }
    px_svg_line(out, MIDDLE, 0, MIDDLE, 4 + STEP * (double)bars, "axis");
    px_svg_end(out);
}
