#include "render/text/forms.h"

#include "base/memory.h"
#include "base/number.h"
#include "render/sentences.h"
#include "render/slices.h"
#include "render/text/layout.h"

#include <math.h>
#include <string.h>

enum { MOST_UNCHANGED = 10 };

static void put_change(px_out *out, const proffx_table *table, size_t row) {
    const px_number_column columns[] = {PX_DIFF.base, PX_DIFF.new, PX_DIFF.saved};
    for (size_t i = 0; i < PX_COUNT(columns); i++)
        px_buffer_printf(&out->text, " %11s", px_rounded(px_get_number(table, columns[i], row), 4).text);
    px_buffer_put(&out->text, "  ");
    if (*px_get_text(table, PX_DIFF.change, row))
        px_buffer_printf(&out->text, "%-10s", px_get_text(table, PX_DIFF.change, row));
    px_buffer_printable(&out->text, px_get_text(table, PX_DIFF.name, row));
    px_buffer_put(&out->text, "\n");
}

static double longer_side(const proffx_table *table, size_t row) {
    return fmax(fabs(px_get_number(table, PX_DIFF.base, row)), fabs(px_get_number(table, PX_DIFF.new, row)));
}

/* Buckets, which have no verdict, are left out when tiny, and procedures when many are unchanged. */
static bool is_left_out(px_slice region, size_t row, size_t *unchanged) {
    const char *change = px_get_text(region.table, PX_DIFF.change, row);
    if (!*change)
        return longer_side(region.table, row) < longer_side(region.table, region.first) / 1000;
    return strcmp(change, "same") == 0 && ++*unchanged > MOST_UNCHANGED;
}

/* A region's first row is its time; these are the others. */
static void put_details(px_out *out, px_slice region) {
    size_t shown = 0, unchanged = 0;
    for (size_t row = region.first + 1; row < region.end; row++) {
        if (is_left_out(region, row, &unchanged))
            continue;
        if (shown++ == 0)
            px_buffer_printf(&out->text, " %11s %11s %11s\n", "base [s]", "new [s]", "saved [s]");
        put_change(out, region.table, row);
    }
    if (unchanged > MOST_UNCHANGED)
        px_buffer_printf(&out->text, "  and %zu more %ss within the sampling noise\n",
                         unchanged - MOST_UNCHANGED, px_get_text(region.table, PX_DIFF.kind, region.end - 1));
}

void px_text_diff(px_out *out, const proffx_table *table) {
    for (px_slice region = {.table = table}; px_slice_next_comparison(&region) && px_out_drain(out);) {
        px_buffer text = {0};
        px_say_change(&text, table, region.first);
        px_buffer_put(&out->text, region.first ? "\n" : "");
        px_term_paragraph(out, table, region.first, &text);
        put_details(out, region);
    }
}
