#include "render/charts/bars.h"

#include "render/charts/svg.h"
#include "render/words/names.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 356, LEFT = 176, STEP = 16, LONGEST_BAR = 130, LONGEST_LABEL = 30 };

void px_bars_add(px_bars *bars, px_bar bar) {
    if (!isnan(bar.value) && bars->count < PX_MOST_LABELLED_BARS)
        bars->items[bars->count++] = bar;
}

/* What stands in place of a figure that cannot be, or NULL. Shares that draw on several runs miss by a point
 * as a matter of course. */
static const char *objection_to(double value, const char *unit) {
    if (value < -1)
        return "unknown (comes out below 0)";
    if (value > 101 && strcmp(unit, "%") == 0)
        return "unknown (comes out over 100)";
    return value <= -0.05 ? "about 0" : NULL;
}

static void draw_bar(px_out *out, const px_bar *bar, const char *unit, double y, double most) {
    const char *objection = objection_to(bar->value, unit);
    double width = objection ? 0 : fabs(bar->value) / most * LONGEST_BAR;
    px_buffer label = {0}, tip = {0};
    if (bar->label)
        px_buffer_printf(&label, "%.*s", LONGEST_LABEL, bar->label);
    else
        px_say_name(&label, bar->name);
    px_buffer_printf(&tip, "%s: %s %s", bar->name, px_fixed(bar->value, 2).text, unit);
    if (bar->seconds > 0)
        px_buffer_printf(&tip, ", %s s", px_rounded(bar->seconds, 3).text);
    px_svg_group(out, &tip);
    px_svg_label(out, LEFT - 6, y + 10, "end", px_buffer_text(&label));
    if (!objection)
        px_svg_box(out, LEFT, y, fmax(width, 0.5), STEP - 4, bar->color.text, NULL);
    px_svg_label(out, LEFT + width + 4, y + 10, "start",
                 objection ? objection : px_fixed(fabs(bar->value), bar->value < 1000).text);
    px_svg_end_group(out);
    px_out_release(out, &label);
}

void px_bars_draw(px_out *out, const px_bars *bars) {
    double most = fmax(bars->whole, 1);
    if (bars->count == 0)
        return;
    for (size_t i = 0; i < bars->count; i++)
        most = objection_to(bars->items[i].value, bars->unit) ? most : fmax(most, bars->items[i].value);
    px_svg_begin(out, WIDTH, STEP * (double)bars->count + 6, bars->caption);
    for (size_t i = 0; i < bars->count; i++)
        draw_bar(out, &bars->items[i], bars->unit, 4 + STEP * (double)i, most);
    px_svg_end(out);
}
