#include "render/text/forms.h"

#include "base/memory.h"
#include "base/number.h"
#include "render/cells.h"
#include "render/sentences.h"
#include "render/stories.h"
#include "render/text/layout.h"

#include <string.h>

enum { MOST_UNCHANGED = 10 };

static void put_line(px_out *out, px_buffer *text) {
    if (text->length) {
        px_buffer_put(&out->text, "  ");
        px_term_wrap(out, text, 2, 2);
    }
    px_out_release(out, text);
}

static void put_metrics(px_out *out, px_slice moved) {
    if (px_slice_size(moved))
        px_buffer_printf(&out->text, " %11s %11s\n", "base", "new");
    for (size_t row = moved.first; row < moved.end; row++) {
        const char *unit = px_get_text(moved.table, PX_MOVED.unit, row);
        px_buffer_printf(&out->text, " %11s %11s  %s%s%s%s\n",
                         px_short_form(px_get_number(moved.table, PX_MOVED.base, row)).text,
                         px_short_form(px_get_number(moved.table, PX_MOVED.new, row)).text,
                         px_get_text(moved.table, PX_MOVED.name, row), *unit ? " [" : "", unit,
                         *unit ? "]" : "");
    }
}

static void put_change(px_out *out, const proffx_table *table, size_t row) {
    const px_number_column columns[] = {PX_WEIGHTY.base, PX_WEIGHTY.new, PX_WEIGHTY.saved};
    for (size_t i = 0; i < PX_COUNT(columns); i++)
        px_buffer_printf(&out->text, " %11s", px_rounded(px_get_number(table, columns[i], row), 4).text);
    px_buffer_put(&out->text, "  ");
    if (*px_get_text(table, PX_WEIGHTY.change, row))
        px_buffer_printf(&out->text, "%-10s", px_get_text(table, PX_WEIGHTY.change, row));
    px_buffer_printable(&out->text, px_get_text(table, PX_WEIGHTY.name, row));
    px_buffer_put(&out->text, "\n");
}

static void put_seconds(px_out *out, px_slice rows, bool summed) {
    size_t unchanged = 0;
    if (px_slice_size(rows))
        px_buffer_put(&out->text, summed ? "        base         new       saved  [thread seconds]\n"
                                         : "    base [s]     new [s]   saved [s]\n");
    for (size_t row = rows.first; row < rows.end; row++)
        if (strcmp(px_get_text(rows.table, PX_WEIGHTY.change, row), "same") != 0 ||
            ++unchanged <= MOST_UNCHANGED)
            put_change(out, rows.table, row);
    if (unchanged > MOST_UNCHANGED)
        px_buffer_printf(&out->text, "  and %zu more %ss within the sampling noise\n",
                         unchanged - MOST_UNCHANGED, px_get_text(rows.table, PX_WEIGHTY.kind, rows.end - 1));
}

static void put_region(px_out *out, const px_story *story) {
    px_buffer text = {0};
    px_term_heading(out, story->diff, story->row);
    px_buffer_put(&out->text, "\n");
    px_buffer_put(&text, story->text);
    put_line(out, &text);
    px_say_change(&text, story->diff, story->row);
    put_line(out, &text);
    put_metrics(out, story->metrics);
    px_say_summed(&text, story);
    put_line(out, &text);
    put_seconds(out, story->weighty, story->summed);
    px_say_slight_rows(&text, story);
    put_line(out, &text);
}

void px_text_diff(px_out *out, const proffx_table *table) {
    px_story story = {.diff = table};
    for (const char *gap = ""; px_story_next(&story) && px_out_drain(out); gap = "\n") {
        px_buffer_put(&out->text, gap);
        put_region(out, &story);
    }
}
