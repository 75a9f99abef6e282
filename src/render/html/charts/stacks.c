#include "render/html/charts/stacks.h"

#include "base/text.h"
#include "render/html/svg.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 720, REACH = 640, STEP = 42, THICKNESS = 22, KEY_STEP = 16, MOST_BYTES = 90 };

#define LEAST_PIXELS 0.5
#define LETTER 6.5

static double sum_of(const px_stacks *stacks, size_t bar, double floor) {
    double sum = 0;
    for (size_t i = 0; i < stacks->layer_count; i++) {
        double seconds = stacks->seconds[bar * stacks->layer_count + i];
        sum += seconds > floor ? seconds : 0;
    }
    return sum;
}

/* Keeps the end, which is where paths and names differ. */
static const char *tail_of(const char *text) {
    const char *tail = text + (strlen(text) > MOST_BYTES ? strlen(text) - MOST_BYTES : 0);
    while (((unsigned char)*tail & 0xc0) == 0x80)
        tail++;
    return tail;
}

static void draw_bar(px_out *out, const px_stacks *stacks, size_t bar, double scale) {
    double whole = sum_of(stacks, bar, -INFINITY), x = 0, y = STEP * (double)bar + 17;
    char total[PX_NUMBER_SIZE + 2];
    px_svg_label(out, 0, y - 4, "start", tail_of(stacks->labels[bar]));
    for (size_t i = 0; i < stacks->layer_count; i++) {
        double seconds = stacks->seconds[bar * stacks->layer_count + i],
               width = seconds * scale * whole / sum_of(stacks, bar, 0);
        px_buffer tip = {0};
        if (!(width >= LEAST_PIXELS))
            continue;
        px_buffer_printf(&tip, "%s: %s %s s", stacks->labels[bar], stacks->layers[i].name,
                         px_rounded(seconds, 4).text);
        px_svg_box(out, x, y, width, THICKNESS, stacks->layers[i].color, &tip);
        x += width;
    }
    snprintf(total, sizeof total, "%s s", px_rounded(whole, 4).text);
    px_svg_label(out, whole * scale + 5, y + 15, "start", total);
}

static bool is_visible(const px_stacks *stacks, size_t layer, double scale) {
    for (size_t bar = 0; bar < stacks->bar_count; bar++)
        if (stacks->seconds[bar * stacks->layer_count + layer] * scale >= LEAST_PIXELS)
            return true;
    return false;
}

/* Returns where the legend ends. Without `out` it only measures. */
static double draw_legend(px_out *out, const px_stacks *stacks, double scale) {
    double x = 0, y = STEP * (double)stacks->bar_count + KEY_STEP;
    for (size_t i = 0; i < stacks->layer_count; i++) {
        const char *name = tail_of(stacks->layers[i].name);
        double width = 28 + LETTER * (double)px_text_width(name, strlen(name));
        if (!is_visible(stacks, i, scale))
            continue;
        if (x + width > WIDTH) {
            x = 0;
            y += KEY_STEP;
        }
        if (out)
            px_svg_key(out, x, y, name, stacks->layers[i].color);
        x += width;
    }
    return y + 6;
}

void px_chart_stacks(px_out *out, const px_stacks *stacks) {
    double longest = 0;
    for (size_t bar = 0; bar < stacks->bar_count; bar++)
        longest = fmax(longest, sum_of(stacks, bar, -INFINITY));
    if (longest == 0)
        return;
    px_svg_begin(out, WIDTH, draw_legend(NULL, stacks, REACH / longest), stacks->caption);
    for (size_t bar = 0; bar < stacks->bar_count; bar++)
        draw_bar(out, stacks, bar, REACH / longest);
    draw_legend(out, stacks, REACH / longest);
    px_svg_end(out);
}
