#include "render/html/forms.h"

#include "base/memory.h"
#include "render/html/charts/charts.h"
#include "render/html/charts/stacks.h"
#include "render/html/colors.h"
#include "render/html/names.h"
#include "render/html/page.h"
#include "render/html/table.h"
#include "render/sentences.h"
#include "render/stories.h"

#include <math.h>
#include <string.h>

static void put_title(px_out *out, const proffx_table *table) {
    const char *base = px_get_attribute(table, "base"), *changed = px_get_attribute(table, "new");
    size_t shared = 0;
    px_buffer text = {0};
    for (size_t at = 0; base[at] && base[at] == changed[at]; at++)
        shared = base[at] == '/' && base[at + 1] && changed[at + 1] ? at + 1 : shared;
    px_buffer_printf(&text, "What changed from %s to %s", base + shared, changed + shared);
    px_html_begin(out, px_buffer_text(&text));
    px_out_release(out, &text);
}

static void put_sides(px_out *out, const proffx_table *table) {
    px_buffer text = {0};
    px_buffer_printf(&text, "Base: %s. New: %s.", px_get_attribute(table, "base"),
                     px_get_attribute(table, "new"));
    if (*px_get_attribute(table, "gate"))
        px_buffer_printf(&text, " Gate: %s.", px_get_attribute(table, "gate"));
    px_html_paragraph(out, &text, NULL);
}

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

/* Otherwise its rows are the user's procedures, or MPI functions. */
static bool is_of_cycles(const px_story *story) {
    px_slice rows = story->layers;
    return px_slice_size(rows) &&
           strcmp(px_get_text(rows.table, PX_LAYERS.kind, rows.first), "accounting") == 0;
}

/* Only the cycles add up to the elapsed time: a slower job can have fewer samples. */
static void put_stacks(px_out *out, const px_story *story) {
    bool of_cycles = is_of_cycles(story);
    double base = px_get_number(story->diff, PX_DIFF.base, story->row),
           changed = px_get_number(story->diff, PX_DIFF.new, story->row);
    px_stack bars[] = {{"base", NULL, base, {base}}, {"new", NULL, changed, {changed}}};
    if (!of_cycles && !isnan(base + changed))
        px_chart_stacks(out, &(px_stacks){"Elapsed time", bars, 2, {{"elapsed", PX_GREY}}, 1, true, true});
    put_layers(out, story->layers, of_cycles);
}

static void put_work(px_out *out, const px_story *story) {
    px_html_table(out, story->metrics,
                  (px_shown[]){{PX_MOVED.name.name, "What changed", true},
                               {PX_MOVED.base.name, NULL, false},
                               {PX_MOVED.new.name, NULL, false},
                               {PX_MOVED.unit.name, NULL, false},
                               {0}});
    px_html_table(out, story->causes,
                  (px_shown[]){{PX_FATES.cause.name, NULL, true},
                               {PX_FATES.change.name, NULL, false},
                               {PX_FATES.base_at_stake.name, "At stake, base", false},
                               {PX_FATES.new_at_stake.name, "At stake, new", false},
                               {0}});
}

static void put_seconds(px_out *out, const px_story *story) {
    px_buffer text = {0};
    bool of_cycles = is_of_cycles(story);
    px_say_summed(&text, story);
    if (text.length)
        px_html_paragraph(out, &text, NULL);
    px_html_table(out, story->weighty,
                  (px_shown[]){{PX_WEIGHTY.name.name, "Time in", of_cycles},
                               {PX_WEIGHTY.base.name, NULL, false},
                               {PX_WEIGHTY.new.name, NULL, false},
                               {PX_WEIGHTY.saved.name, NULL, false},
                               {PX_WEIGHTY.change.name, NULL, true},
                               {0}});
    px_chart_savings(out, story->weighty, of_cycles);
    px_say_slight_rows(&text, story);
    if (story->slight)
        px_html_paragraph(out, &text, NULL);
}

static void put_lead(px_out *out, const px_story *story) {
    px_buffer text = {0};
    px_html_heading(out, story->diff, story->row);
    if (*story->text) {
        px_buffer_put(&out->text, "<p class=\"advice\">");
        px_buffer_put(&text, story->text);
        px_html_sentence(out, &text, story->diff);
        px_buffer_put(&out->text, "</p>\n");
    }
    px_say_change(&text, story->diff, story->row);
    px_html_paragraph(out, &text, is_of_cycles(story) ? story->diff : NULL);
}

void px_html_diff(px_out *out, const proffx_table *table) {
    px_story story = {.diff = table};
    put_title(out, table);
    put_sides(out, table);
    px_html_mind_warnings(out, table);
    for (size_t sections = 0; sections < PX_HTML_MOST_ROWS && px_story_next(&story); sections++) {
        put_lead(out, &story);
        if (sections >= PX_HTML_MOST_SECTIONS)
            continue;
        put_stacks(out, &story);
        px_buffer_put(&out->text, "<div class=\"changes\">\n");
        put_work(out, &story);
        put_seconds(out, &story);
        px_buffer_put(&out->text, "</div>\n");
    }
    if (px_story_next(&story))
        px_html_more_regions(out, (px_slice){.table = table});
    px_html_end(out, table);
}
