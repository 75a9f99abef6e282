/* A call tree as indented text, as folded stacks and as a flame graph. */
#include "render/output.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

#include <string.h>

typedef struct tree {
    const proffx_table *table;
    const uint64_t *depth, *self, *inclusive;
    size_t rows, name;
    uint64_t total, deepest;
} tree;

static tree tree_of(const proffx_table *table) {
    tree calls = {.table = table,
                  .depth = proffx_table_u64(table, proffx_table_find_column(table, "depth")),
                  .self = proffx_table_u64(table, proffx_table_find_column(table, "self")),
                  .inclusive = proffx_table_u64(table, proffx_table_find_column(table, "inclusive")),
                  .rows = proffx_table_row_count(table),
                  .name = proffx_table_find_column(table, "name")};
    for (size_t row = 0; row < calls.rows; row++) {
        calls.total += calls.self[row];
        calls.deepest = PX_MAX(calls.deepest, calls.depth[row]);
    }
    return calls;
}

static const char *name_at(const tree *calls, size_t row) {
    return proffx_table_string(calls->table, calls->name, row);
}

static px_number percent_of(const tree *calls, uint64_t cost) {
    return px_fixed(100 * (double)cost / (double)calls->total, 2);
}

void px_calls_text(px_out *out, const proffx_table *table) {
    enum { DEEPEST_INDENT = 40 };
    tree calls = tree_of(table);
    int width = (int)PX_MAX(strlen(px_fixed((double)calls.total, 0).text), strlen("inclusive"));
    px_text_style(out, "1");
    px_buffer_printf(&out->text, "percent  %*s  %*s  name", width, "inclusive", width, "self");
    px_text_style(out, "0");
    px_buffer_put(&out->text, "\n");
    for (size_t row = 0; row < calls.rows && px_out_drain(out); row++) {
        px_buffer_printf(&out->text, "%7s  %*llu  %*llu  ", percent_of(&calls, calls.inclusive[row]).text,
                         width, (unsigned long long)calls.inclusive[row], width,
                         (unsigned long long)calls.self[row]);
        px_buffer_repeat(&out->text, "  ", PX_MIN(calls.depth[row], DEEPEST_INDENT));
        if (calls.depth[row] > DEEPEST_INDENT)
            px_buffer_printf(&out->text, "<%llu> ", (unsigned long long)calls.depth[row]);
        px_buffer_printable(&out->text, name_at(&calls, row));
        px_buffer_put(&out->text, "\n");
    }
}

void px_calls_folded(px_out *out, const proffx_table *table) {
    tree calls = tree_of(table);
    size_t *ends = px_zeroed(calls.deepest + 1, sizeof *ends);
    px_buffer stack = {0};
    for (size_t row = 0; ends && row < calls.rows && !stack.failed && px_out_drain(out); row++) {
        stack.length = calls.depth[row] ? ends[calls.depth[row] - 1] : 0;
        px_buffer_put(&stack, calls.depth[row] ? ";" : "");
        size_t start = stack.length;
        px_buffer_printable(&stack, name_at(&calls, row));
        /* The format has no way to quote its separator. */
        for (size_t i = start; i < stack.length; i++)
            if (stack.bytes[i] == ';')
                stack.bytes[i] = ':';
        ends[calls.depth[row]] = stack.length;
        if (calls.self[row] == 0)
            continue;
        px_buffer_add(&out->text, px_buffer_text(&stack), stack.length);
        px_buffer_printf(&out->text, " %llu\n", (unsigned long long)calls.self[row]);
    }
    out->text.failed |= !ends || stack.failed;
    px_buffer_clear(&stack);
    free(ends);
}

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
    bool outlined = strstr(name, "._OMP_") || strstr(name, "._PRL_") || strstr(name, "._TSK_") ||
                    strstr(name, ".omp_outlined");
    bool runtime = px_text_starts(name, "__") || px_text_starts(name, "MPI_") ||
                   px_text_starts(name, "PMPI_") || px_text_starts(name, "mpi_") ||
                   px_text_starts(name, "_IO_");
    bool ours = strcmp(name, "(unknown stack)") == 0 || strcmp(name, "(below threshold)") == 0 ||
                strcmp(name, "(not printed)") == 0;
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
        if (point == '<' || point == '>' || point == '&')
            px_buffer_put(svg, point == '<' ? "&lt;" : point == '>' ? "&gt;" : "&amp;");
        else if (point == PX_NOT_UTF8 || px_is_control(point))
            px_buffer_put(svg, "?");
        else
            px_buffer_add(svg, name + at, size);
    }
}

static void put_frame(px_buffer *svg, const tree *calls, size_t row, uint64_t offset, size_t levels) {
    const char *name = name_at(calls, row);
    double scale = (WIDTH - 2 * MARGIN) / (double)calls->total;
    double x = MARGIN + (double)offset * scale, width = (double)calls->inclusive[row] * scale;
    size_t y = TOP + (levels - 1 - calls->depth[row]) * FRAME_HEIGHT;
    px_buffer_put(svg, "<g><title>");
    put_name(svg, name, LONGEST_TOOLTIP);
    px_buffer_printf(svg,
                     " (%llu samples, %s %%; self %llu)</title><rect x=\"%s\" y=\"%zu\" width=\"%s\" "
                     "height=\"%d\" fill=\"%s\"/>",
                     (unsigned long long)calls->inclusive[row], percent_of(calls, calls->inclusive[row]).text,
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

static bool is_drawn(const tree *calls, size_t row, uint64_t least) {
    return calls->inclusive[row] >= least && calls->depth[row] < MOST_LEVELS;
}

static void put_heading(px_buffer *svg, const tree *calls, size_t levels, size_t hidden) {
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
static void draw(px_buffer *svg, const tree *calls, uint64_t least) {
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

void px_calls_svg(px_out *out, const proffx_table *table, bool standalone) {
    tree calls = tree_of(table);
    px_buffer svg = {0};
    uint64_t least = 1;
    do {
        svg.length = 0;
        draw(&svg, &calls, least);
        least *= 2;
    } while (svg.length > MOST_BYTES && !svg.failed);
    if (standalone)
        px_buffer_put(&out->text, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    px_buffer_add(&out->text, px_buffer_text(&svg), svg.length);
    out->text.failed |= svg.failed;
    px_buffer_clear(&svg);
}
