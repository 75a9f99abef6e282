/* A call tree as a flame graph. It carries its own styles, since it is also a file without a page. */
#include "render/html/charts/charts.h"

#include "base/frames.h"
#include "base/memory.h"
#include "base/text.h"
#include "render/html/markup.h"
#include "render/tree.h"

#include <string.h>

enum {
    WIDTH = 1200,
    MARGIN = 10,
    TOP = 50,
    FRAME_HEIGHT = 17,
    MOST_LEVELS = 200,
    LONGEST_TOOLTIP = 4000, /* cells */
    MOST_BYTES = 1400000
};
static const double cell_width = 6.7; /* of an 11-pixel monospace font */

/* Light colours that stay apart with any colour blindness, after Okabe and Ito. */
static const struct {
    const char *label, *colors[2];
} groups[] = {
    {"procedure", {"#f0b74a", "#f6d287"}},
    {"outlined region", {"#f0e442", "#f6ef94"}},
    {"runtime or MPI", {"#56b4e9", "#9ad2f2"}},
    {"no detail", {"#cccccc", "#dddddd"}},
};

static const char *color_of(const char *name) {
    unsigned shade = 0;
    for (const char *at = name; *at; at++)
        shade += (unsigned char)*at;
    bool outlined = px_procedure_length(name) < strlen(name);
    bool runtime = px_text_starts(name, "__") || px_text_starts(name, "MPI_") ||
                   px_text_starts(name, "PMPI_") || px_text_starts(name, "mpi_") ||
                   px_text_starts(name, "_IO_");
    bool ours = strcmp(name, PX_UNKNOWN_STACK) == 0 || strcmp(name, PX_BELOW_THRESHOLD) == 0 ||
                strcmp(name, PX_NOT_PRINTED) == 0;
    return groups[ours ? 3 : outlined ? 1 : runtime ? 2 : 0].colors[shade % 2];
}

/* As XML text, cut to `cells`. */
static void put_name(px_buffer *svg, const char *name, size_t cells) {
    size_t length = strlen(name), used = 0;
    bool cut = px_text_width(name, length) > cells;
    for (size_t at = 0, size; at < length; at += size) {
        uint32_t point;
        size = px_utf8_decode(name + at, length - at, &point);
        used += PX_MAX(px_text_width(name + at, size), 1);
        if (used + (cut ? 2 : 0) > cells) {
            px_buffer_put(svg, "..");
            return;
        }
        if (point == PX_NOT_UTF8 || px_is_control(point))
            px_buffer_put(svg, "?");
        else
            px_markup_escape(svg, name + at, size);
    }
}

static void put_frame(px_buffer *svg, const px_tree *calls, size_t row, uint64_t offset, size_t levels) {
    const char *name = px_tree_name(calls, row);
    double scale = (WIDTH - 2 * MARGIN) / (double)calls->total;
    double x = MARGIN + (double)offset * scale, width = (double)calls->inclusive[row] * scale;
    size_t y = TOP + (levels - 1 - calls->depth[row]) * FRAME_HEIGHT;
    px_buffer_put(svg, "<g><title>");
    put_name(svg, name, LONGEST_TOOLTIP);
    px_buffer_printf(svg,
                     " (%llu samples, %s %%; self %llu)</title><rect x=\"%s\" y=\"%zu\" width=\"%s\" "
                     "height=\"%d\" fill=\"%s\"/>",
                     (unsigned long long)calls->inclusive[row], px_tree_percent(calls, row).text,
                     (unsigned long long)calls->self[row], px_fixed(x, 2).text, y,
                     px_fixed(width > 2 ? width - 0.7 : width, 2).text, FRAME_HEIGHT - 1, color_of(name));
    if (width > 5 * cell_width) {
        px_buffer_printf(svg, "<text x=\"%s\" y=\"%zu\" style=\"fill:#111;font:11px monospace\">",
                         px_fixed(x + 3, 1).text, y + 12);
        put_name(svg, name, (size_t)((width - 5) / cell_width));
        px_buffer_put(svg, "</text>");
    }
    px_buffer_put(svg, "</g>\n");
}

static bool is_drawn(const px_tree *calls, size_t row, uint64_t least) {
    return calls->inclusive[row] >= least && calls->depth[row] < MOST_LEVELS;
}

static void put_heading(px_buffer *svg, const px_tree *calls, size_t levels, size_t hidden) {
    static const char style[] = "style=\"fill:#111;font:12px sans-serif\"";
    size_t height = TOP + levels * FRAME_HEIGHT + MARGIN;
    px_buffer_printf(svg,
                     "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %zu\" role=\"img\" "
                     "aria-label=\"Flame graph\" "
                     "style=\"width:100%%;max-width:none;height:auto\">\n<rect width=\"%d\" height=\"%zu\" "
                     "fill=\"#fff\"/>\n"
                     "<text x=\"%d\" y=\"18\" %s>Flame graph of %llu samples. Width is inclusive cost; "
                     "callees stand on their callers.",
                     WIDTH, height, WIDTH, height, MARGIN, style, (unsigned long long)calls->total);
    if (hidden)
        px_buffer_printf(svg, " Left out as too narrow or too deep: %zu of %zu frames.", hidden, calls->rows);
    px_buffer_put(svg, "</text>\n");
    for (size_t i = 0; i < PX_COUNT(groups); i++)
        px_buffer_printf(svg,
                         "<rect x=\"%zu\" y=\"28\" width=\"12\" height=\"12\" fill=\"%s\"/><text x=\"%zu\" "
                         "y=\"38\" %s>%s</text>\n",
                         MARGIN + i * 130, groups[i].colors[0], MARGIN + i * 130 + 17, style,
                         groups[i].label);
}

/* Draws the frames that cost at least `least`, and stops early once that is too much. */
static void draw(px_buffer *svg, const px_tree *calls, uint64_t least) {
    uint64_t offsets[MOST_LEVELS + 1] = {0};
    size_t levels = 0, hidden = 0;
    for (size_t row = 0; row < calls->rows; row++) {
        levels = is_drawn(calls, row, least) ? PX_MAX(levels, calls->depth[row] + 1) : levels;
        hidden += !is_drawn(calls, row, least);
    }
    put_heading(svg, calls, levels, hidden);
    for (size_t row = 0; row < calls->rows && svg->length <= MOST_BYTES; row++) {
        uint64_t depth = calls->depth[row];
        if (depth >= MOST_LEVELS)
            continue;
        if (is_drawn(calls, row, least))
            put_frame(svg, calls, row, offsets[depth], levels);
        offsets[depth + 1] = offsets[depth];
        offsets[depth] += calls->inclusive[row];
    }
    px_buffer_put(svg, "</svg>\n");
}

void px_chart_flame(px_out *out, const proffx_table *calls) {
    px_tree tree = px_tree_of(calls);
    px_buffer svg = {0};
    uint64_t least = 1;
    do {
        svg.length = 0;
        draw(&svg, &tree, least);
        least *= 2;
    } while (svg.length > MOST_BYTES && !svg.failed);
    px_buffer_add(&out->text, px_buffer_text(&svg), svg.length);
    px_out_release(out, &svg);
}
