#include "render/charts/stacks.h"

#include "base/memory.h"
#include "render/charts/svg.h"

#include <math.h>
#include <string.h>

enum {
    WIDTH = 876,
    RIGHT = 110,
    TALLEST = 640,
    LINE = 13,
    KEY_STEP = 16,
    LONGEST_NAME = 36,
    LONGEST_KEY = 70
};

#define LEAST_PIXELS 0.3

typedef struct chart {
    px_out *out;
    const px_stacks *stacks;
    double left, step, scale; /* in pixels, the last for a second */
} chart;

static double sum_of(const px_stacks *stacks, const px_stack *bar, double floor) {
    double sum = 0;
    for (size_t i = 0; i < stacks->layer_count; i++)
        sum += bar->seconds[i] > floor ? bar->seconds[i] : 0;
    return sum;
}

/* Returns where the bar ends. */
static double draw_bar(const chart *c, const px_stack *bar, double y) {
    const px_stacks *stacks = c->stacks;
    double x = c->left, scale = c->scale * sum_of(stacks, bar, -INFINITY) / sum_of(stacks, bar, 0);
    for (size_t i = 0; i < stacks->layer_count; i++) {
        double width = fmax(bar->seconds[i] * scale, 0);
        px_buffer tip = {0};
        if (width >= LEAST_PIXELS) {
            px_buffer_printf(&tip, "%s: %s %s s", bar->name, stacks->layers[i].name,
                             px_rounded(bar->seconds[i], 4).text);
            px_svg_box(c->out, x, y, width, c->step * (c->step > 4 ? 0.8 : 1), stacks->layers[i].color, &tip);
        }
        x += width;
    }
    return x;
}

static void label_bar(const chart *c, const px_stack *bar, double end, double y) {
    px_buffer name = {0}, time = {0};
    px_say_label(&name, bar->name, false, LONGEST_NAME);
    px_svg_label(c->out, c->left - 6, y, "end", px_buffer_text(&name));
    if (!isnan(bar->time))
        px_buffer_printf(&time, "%s s%s", px_rounded(bar->time, 4).text, bar->remark ? ", " : "");
    px_buffer_put(&time, bar->remark ? bar->remark : "");
    px_svg_label(c->out, end + 5, y, "start", px_buffer_text(&time));
    px_out_release(c->out, &name);
    px_out_release(c->out, &time);
}

static bool is_visible(const chart *c, size_t layer) {
    for (size_t bar = 0; bar < c->stacks->bar_count; bar++)
        if (c->stacks->bars[bar].seconds[layer] * c->scale >= LEAST_PIXELS)
            return true;
    return false;
}

/* Returns its height. */
static double lay_out_legend(const chart *c, bool drawn) {
    double x = WIDTH, y = 0;
    for (size_t i = 0; !c->stacks->plain && i < c->stacks->layer_count; i++) {
        px_buffer name = {0};
        if (!is_visible(c, i))
            continue;
        px_say_label(&name, c->stacks->layers[i].name, c->stacks->ours, LONGEST_KEY);
        double width = 28 + px_label_width(px_buffer_text(&name));
        if (x + width > WIDTH) {
            x = c->left;
            y += KEY_STEP;
        }
        if (drawn)
            px_svg_key(c->out, x, y - 2, px_buffer_text(&name), c->stacks->layers[i].color);
        x += width;
        px_out_release(c->out, &name);
    }
    return y + 6;
}

static chart lay_out(px_out *out, const px_stacks *stacks) {
    double longest = 0, widest = 0;
    for (const px_stack *bar = stacks->bars; bar < stacks->bars + stacks->bar_count; bar++) {
        longest = fmax(longest, sum_of(stacks, bar, -INFINITY));
        widest = fmax(widest, px_label_width(bar->name));
    }
    longest = fmax(longest, out->picture ? out->picture->axes[PROFFX_AXIS_X].high : 0);
    double left = 14 + fmin(widest, 6.5 * (LONGEST_NAME + 3));
    return (chart){out, stacks, left, fmax(fmin(floor(TALLEST / (double)stacks->bar_count), 26), 2),
                   (WIDTH - RIGHT - left) / longest};
}

static int compare_times(const void *a, const void *b) {
    const px_stack *x = a, *y = b;
    int order = PX_ORDER(fmin(x->time, INFINITY), fmin(y->time, INFINITY));
    return order ? order : strcmp(x->name, y->name);
}

void px_chart_stacks(px_out *out, px_stacks *stacks) {
    chart c = lay_out(out, stacks);
    size_t every = (size_t)ceil(LINE / c.step);
    char caption[192];
    if (!isfinite(c.scale))
        return;
    if (every > 1)
        qsort(stacks->bars, stacks->bar_count, sizeof *stacks->bars, compare_times);
    snprintf(caption, sizeof caption, "%s%s", stacks->caption,
             every > 1 ? "; fastest first, point at a bar for its name" : "");
    px_svg_begin(out, WIDTH, lay_out_legend(&c, false) + c.step * (double)stacks->bar_count + 8, caption);
    double top = lay_out_legend(&c, true);
    for (size_t i = 0; i < stacks->bar_count; i++) {
        double y = top + c.step * (double)i, end = draw_bar(&c, &stacks->bars[i], y);
        if (i % every == 0)
            label_bar(&c, &stacks->bars[i], every > 1 ? WIDTH - RIGHT : end, y + c.step * 0.4 + 4);
    }
    px_svg_end(out);
}
