#include "render/html/charts/bars.h"

#include "render/html/svg.h"
#include "render/words.h"

#include <math.h>

enum { WIDTH = 356, LEFT = 176, STEP = 16, LONGEST_BAR = 130, LONGEST_LABEL = 30 };

void px_bars_add(px_bars *bars, px_bar bar) {
    if (!isnan(bar.value) && bars->count < PX_MOST_LABELLED_BARS)
        bars->items[bars->count++] = bar;
}

static void draw_bar(px_out *out, const px_bar *bar, const char *unit, double y, double most) {
    double width = fmax(bar->value, 0) / most * LONGEST_BAR;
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
    px_svg_box(out, LEFT, y, fmax(width, 0.5), STEP - 4, bar->color.text, NULL);
    px_svg_label(out, LEFT + width + 4, y + 10, "start", px_fixed(bar->value, bar->value < 1000).text);
    px_svg_end_group(out);
    px_out_release(out, &label);
}

void px_bars_draw(px_out *out, const px_bars *bars) {
    double most = fmax(bars->whole, 1);
    if (bars->count == 0)
        return;
    for (size_t i = 0; i < bars->count; i++)
        most = fmax(most, bars->items[i].value);
    px_svg_begin(out, WIDTH, STEP * (double)bars->count + 6, bars->caption);
    for (size_t i = 0; i < bars->count; i++)
        draw_bar(out, &bars->items[i], bars->unit, 4 + STEP * (double)i, most);
    px_svg_end(out);
}
