/* What changed between two jobs, region by region. */
#include "render/views/views.h"

#include "base/memory.h"
#include "render/charts/charts.h"
#include "render/words/sentences.h"

#include <string.h>

enum { MOST_UNCHANGED = 10 };

static void put_title(px_doc *doc, const proffx_table *table) {
    const char *base = px_get_attribute(table, "base"), *changed = px_get_attribute(table, "new");
    size_t shared = 0;
    px_buffer text = {0};
    for (size_t at = 0; base[at] && base[at] == changed[at]; at++)
        shared = base[at] == '/' && base[at + 1] && changed[at + 1] ? at + 1 : shared;
    px_buffer_printf(&text, "What changed from %s to %s", base + shared, changed + shared);
    px_doc_begin(doc, &text);
    if (doc->writer->is_page)
        px_doc_say(doc, PX_LITERAL, "Base: %s. New: %s.", base, changed);
    if (*px_get_attribute(table, "gate"))
        px_doc_say(doc, PX_LITERAL, "Gate: %s.", px_get_attribute(table, "gate"));
}

static void put_work(px_doc *doc, const px_story *story) {
    const px_shown metrics[] = {{PX_MOVED.name.name, "What changed", true, true},
                                {.name = PX_MOVED.base.name},
                                {.name = PX_MOVED.new.name},
                                {.name = PX_MOVED.unit.name},
                                {0}},
                   causes[] = {{.name = PX_FATES.cause.name, .in_words = true},
                               {.name = PX_FATES.change.name},
                               {.name = PX_FATES.base_at_stake.name, .heading = "Time explained, before"},
                               {.name = PX_FATES.new_at_stake.name, .heading = "Time explained, after"},
                               {0}};
    px_doc_table(doc, (px_grid){.rows = story->metrics, .columns = metrics});
    if (doc->writer->is_page) /* the lead has their gist */
        px_doc_table(doc, (px_grid){.rows = story->causes, .columns = causes});
}

static void put_weighty(px_doc *doc, px_slice rows, bool of_cycles) {
    const px_shown columns[] = {{PX_WEIGHTY.name.name, "Time in", of_cycles, true},
                                {.name = PX_WEIGHTY.base.name},
                                {.name = PX_WEIGHTY.new.name},
                                {.name = PX_WEIGHTY.saved.name},
                                {.name = PX_WEIGHTY.change.name, .in_words = true},
                                {0}};
    bool *skipped = px_zeroed(px_slice_size(rows) + 1, sizeof *skipped);
    size_t unchanged = 0;
    for (size_t i = 0; skipped && i < px_slice_size(rows); i++)
        skipped[i] = strcmp(px_get_text(rows.table, PX_WEIGHTY.change, rows.first + i), "same") == 0 &&
                     ++unchanged > MOST_UNCHANGED;
    px_doc_table(doc, (px_grid){rows, columns, .skipped = skipped});
    if (unchanged > MOST_UNCHANGED)
        px_doc_say(doc, PX_LITERAL, "and %zu more %ss within the sampling noise", unchanged - MOST_UNCHANGED,
                   px_get_text(rows.table, PX_WEIGHTY.kind, rows.end - 1));
    doc->out->text.failed |= !skipped;
    free(skipped);
}

static void put_seconds(px_doc *doc, const px_story *story) {
    if (story->summed && px_slice_size(story->weighty))
        px_doc_say(doc, PX_LITERAL,
                   "Sampled time, in seconds added over all threads and ranks, not elapsed:");
    put_weighty(doc, story->weighty, px_is_of_cycles(story));
    if (px_doc_canvas(doc))
        px_chart_savings(doc->out, story->weighty, px_is_of_cycles(story));
    if (story->slight)
        px_doc_say(doc, PX_LITERAL, "Left out as small or unchanged: %zu row%s; --format csv has all.",
                   story->slight, story->slight == 1 ? "" : "s");
}

static void put_lead(px_doc *doc, const px_story *story) {
    px_buffer text = {0};
    px_doc_region(doc, story->diff, story->row, PX_NO_ANCHOR);
    px_say_change(&text, story->diff, story->row);
    px_buffer_put(&text, ".");
    px_doc_paragraph(doc, px_is_of_cycles(story) ? PX_LEAD : PX_HEADLINE, &text);
    px_doc_say(doc, PX_LITERAL, "%s", story->text);
}

static void put_evidence(px_doc *doc, const px_story *story) {
    px_out *canvas = px_doc_canvas(doc);
    if (canvas) {
        px_chart_sides(canvas, story);
        px_buffer_put(&canvas->text, "<div class=\"changes\">\n");
    }
    put_work(doc, story);
    put_seconds(doc, story);
    px_buffer_put(&doc->out->text, canvas ? "</div>\n" : "");
}

void px_view_diff(px_doc *doc, const proffx_table *table) {
    px_story story = {.diff = table};
    put_title(doc, table);
    for (size_t i = 0; px_doc_has_room(doc, i, PX_PAGE_MOST_ROWS) && px_story_next(&story); i++) {
        put_lead(doc, &story);
        if (px_doc_has_room(doc, i, PX_PAGE_MOST_SECTIONS))
            put_evidence(doc, &story);
    }
    if (px_story_next(&story))
        px_doc_more_regions(doc, (px_slice){.table = table});
}
