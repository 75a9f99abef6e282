#include "render/charts/charts.h"

#include "base/memory.h"
#include "render/charts/colors.h"
#include "render/charts/stacks.h"

#include <math.h>

static px_layer layer_at(px_slice rows, size_t i, bool of_cycles) {
    static const char *const colors[] = {PX_BLUE, PX_ORANGE, PX_GREEN, PX_RED, PX_SKY, PX_PURPLE, PX_YELLOW};
    const char *name = px_get_text(rows.table, PX_LAYERS.name, rows.first + i);
    if (of_cycles)
        return (px_layer){name, i < PX_BREAKDOWN_GROUPS ? px_group_color(name) : PX_UNACCOUNTED_COLOR};
    return (px_layer){name, i < PX_COUNT(colors) ? colors[i] : PX_GREY};
}

static void put_layers(px_out *out, px_slice rows, bool of_cycles) {
    const px_number_column sides[] = {PX_LAYERS.base, PX_LAYERS.new};
    px_stack bars[] = {{.name = "base"}, {.name = "new"}};
    px_stacks stacks = {of_cycles ? "Where the time goes" : "Sampled time, added over threads", bars, 2,
                        .layer_count = PX_MIN(px_slice_size(rows), PX_MOST_LAYERS), .ours = of_cycles};
    for (size_t i = 0; i < stacks.layer_count; i++) {
        stacks.layers[i] = layer_at(rows, i, of_cycles);
        for (size_t side = 0; side < PX_COUNT(sides); side++) {
            bars[side].seconds[i] = px_get_number(rows.table, sides[side], rows.first + i);
            bars[side].time += isnan(bars[side].seconds[i]) ? 0 : bars[side].seconds[i];
        }
    }
    px_chart_stacks(out, &stacks);
}

/* Only the cycles add up to the elapsed time: a slower job can have fewer samples. */
void px_chart_sides(px_out *out, const px_story *story) {
    bool of_cycles = px_is_of_cycles(story);
    double base = px_get_number(story->diff, PX_DIFF.base, story->row),
           changed = px_get_number(story->diff, PX_DIFF.new, story->row);
    px_stack bars[] = {{"base", NULL, base, {base}}, {"new", NULL, changed, {changed}}};
    if (!of_cycles && !isnan(base + changed))
        px_chart_stacks(out, &(px_stacks){"Elapsed time", bars, 2, {{"elapsed", PX_GREY}}, 1, true, true});
    put_layers(out, story->layers, of_cycles);
}
