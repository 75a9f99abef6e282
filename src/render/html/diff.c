#include "render/html/forms.h"

#include "base/memory.h"
#include "render/html/charts/charts.h"
#include "render/html/charts/stacks.h"
#include "render/html/colors.h"
#include "render/html/markup.h"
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
    px_html_paragraph(out, &text);
}

static px_layer layer_at(px_slice rows, size_t i, bool of_cycles) {
    static const char *const colors[] = {PX_BLUE, PX_ORANGE, PX_GREEN, PX_RED, PX_SKY, PX_PURPLE, PX_YELLOW};
    const char *name = px_get_text(rows.table, PX_LAYERS.name, rows.first + i);
    if (of_cycles)
        return (px_layer){name, i < PX_BREAKDOWN_GROUPS ? px_group_color(name) : "#d9d9d9"};
    return (px_layer){name, i < PX_COUNT(colors) ? colors[i] : PX_GREY};
}

static const char *const sides[] = {"base", "new"};

static void put_layers(px_out *out, px_slice rows, bool of_cycles) {
    size_t count = PX_MIN(px_slice_size(rows), PX_MOST_LAYERS);
    px_layer layers[PX_MOST_LAYERS];
    double seconds[2 * PX_MOST_LAYERS];
    for (size_t i = 0; i < count; i++) {
        layers[i] = layer_at(rows, i, of_cycles);
        seconds[i] = px_get_number(rows.table, PX_LAYERS.base, rows.first + i);
        seconds[count + i] = px_get_number(rows.table, PX_LAYERS.new, rows.first + i);
    }
    const char *caption = of_cycles ? "Where the time goes" : "Sampled time, added over threads";
    px_chart_stacks(out, &(px_stacks){caption, sides, 2, layers, count, seconds});
}

/* Only the cycles add up to the elapsed time: a slower job can have fewer samples. */
static void put_stacks(px_out *out, const px_story *story) {
    px_slice rows = story->layers;
    bool of_cycles =
        px_slice_size(rows) && strcmp(px_get_text(rows.table, PX_LAYERS.kind, rows.first), "accounting") == 0;
    double times[] = {px_get_number(story->diff, PX_DIFF.base, story->row),
                      px_get_number(story->diff, PX_DIFF.new, story->row)};
    if (!of_cycles && !isnan(times[0] + times[1]))
        px_chart_stacks(out,
                        &(px_stacks){"Elapsed time", sides, 2, &(px_layer){"elapsed", PX_GREY}, 1, times});
    put_layers(out, rows, of_cycles);
}

static void put_work(px_out *out, const px_story *story) {
    px_buffer_put(&out->text, "<div class=\"charts\">\n");
    px_html_table(out, story->metrics,
                  (const char *[]){PX_MOVED.name.name, PX_MOVED.base.name, PX_MOVED.new.name,
                                   PX_MOVED.unit.name, NULL});
    px_html_table(out, story->causes,
                  (const char *[]){PX_FATES.cause.name, PX_FATES.change.name, PX_FATES.base_at_stake.name,
                                   PX_FATES.new_at_stake.name, NULL});
    px_buffer_put(&out->text, "</div>\n");
}

static void put_seconds(px_out *out, const px_story *story) {
    px_buffer text = {0};
    px_buffer_put(&out->text, "<div class=\"charts\">\n");
    px_html_table(out, story->weighty,
                  (const char *[]){PX_WEIGHTY.name.name, PX_WEIGHTY.base.name, PX_WEIGHTY.new.name,
                                   PX_WEIGHTY.saved.name, PX_WEIGHTY.change.name, NULL});
    px_chart_savings(out, story->weighty);
    px_buffer_put(&out->text, "</div>\n");
    px_say_slight_rows(&text, story);
    if (story->slight)
        px_html_paragraph(out, &text);
}

static void put_lead(px_out *out, const px_story *story) {
    px_buffer text = {0};
    px_html_heading(out, story->diff, story->row);
    if (*story->text) {
        px_buffer_put(&out->text, "<p class=\"advice\">");
        px_html_text(out, story->text);
        px_buffer_put(&out->text, "</p>\n");
    }
    px_say_change(&text, story->diff, story->row);
    px_html_paragraph(out, &text);
}

void px_html_diff(px_out *out, const proffx_table *table) {
    px_story story = {.diff = table};
    put_title(out, table);
    put_sides(out, table);
    for (size_t sections = 0; sections < PX_HTML_MOST_ROWS && px_story_next(&story); sections++) {
        put_lead(out, &story);
        if (sections >= PX_HTML_MOST_SECTIONS)
            continue;
        put_stacks(out, &story);
        put_work(out, &story);
        put_seconds(out, &story);
    }
    if (px_story_next(&story))
        px_html_more_regions(out, (px_slice){.table = table});
    px_html_end(out, table);
}
