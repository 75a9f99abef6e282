/* A call tree as a flame graph. It carries its own styles, since it is also a file without a page.
 * flame.js redraws it, by the same rules, from the trees that follow the frames. */
#include "render/charts/charts.h"

#include "base/embedded.h"
#include "base/frames.h"
#include "base/memory.h"
#include "base/text.h"
#include "render/doc/markup.h"
#include "render/tree.h"

#include <math.h>
#include <string.h>

extern const px_embedded px_flame_script[];

enum {
    WIDTH = 1200,
    MARGIN = 10,
    TOP = 50,
    FRAME_HEIGHT = 17,
    NARROW = 11, /* pixels, below which not even an upright label fits */
    UPRIGHT_CELLS = 24,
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
    bool runtime = (px_text_starts(name, "__") && !strstr(name, "_MOD_")) || px_text_starts(name, "mpi_") ||
                   px_text_starts(name, "_IO_") || px_is_parallel_runtime(name);
    bool ours = strcmp(name, PX_UNKNOWN_STACK) == 0 || strcmp(name, PX_BELOW_THRESHOLD) == 0 ||
                strcmp(name, PX_NOT_PRINTED) == 0 || (*name == '[' && !runtime);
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

typedef struct flame {
    px_buffer svg;
    px_tree tree, unfolded; /* the second has no rows if there is nothing to fold */
    uint64_t least;         /* cheaper frames are left out */
    double scale, floor;    /* pixels for a sample, and the y of the roots' lower edge */
} flame;

#define LETTERING "style=\"fill:#111;font:11px monospace\""

static double width_of(const flame *chart, size_t row) {
    return (double)chart->tree.inclusive[row] * chart->scale;
}

static double top_of(const flame *chart, size_t row) {
    return chart->floor - (double)(chart->tree.depth[row] + 1) * FRAME_HEIGHT;
}

static bool is_kept(const flame *chart, const px_tree *tree, size_t row) {
    return tree->inclusive[row] >= chart->least && tree->depth[row] < MOST_LEVELS;
}

static bool has_callees(const px_tree *tree, size_t row) {
    return row + 1 < tree->rows && tree->depth[row + 1] > tree->depth[row];
}

/* What stands on a sliver could not be read. */
static size_t next_drawn(const flame *chart, size_t row) {
    size_t next = row + 1;
    bool ends = width_of(chart, row) < NARROW || !is_kept(chart, &chart->tree, row);
    while (ends && next < chart->tree.rows && chart->tree.depth[next] > chart->tree.depth[row])
        next++;
    return next;
}

/* The cells of a name that reads better above its frame than in it; else 0. The costliest callee is first. */
static size_t upright_cells(const flame *chart, size_t row) {
    const char *name = px_tree_name(&chart->tree, row);
    size_t cells = PX_MIN(px_text_width(name, strlen(name)), UPRIGHT_CELLS);
    double width = width_of(chart, row);
    bool covered = has_callees(&chart->tree, row) && width_of(chart, row + 1) >= NARROW;
    return width >= NARROW && !covered && (width - 5) / cell_width < (double)cells ? cells : 0;
}

static void put_label(flame *chart, size_t row, double x) {
    double width = width_of(chart, row), y = top_of(chart, row);
    size_t upright = upright_cells(chart, row);
    if (upright)
        px_buffer_printf(&chart->svg, "<text transform=\"translate(%s %s) rotate(-90)\" " LETTERING ">",
                         px_fixed(x + width / 2 + 3.5, 1).text,
                         px_fixed(y - 3 - FRAME_HEIGHT * has_callees(&chart->tree, row), 0).text);
    else if (width > 5 * cell_width)
        px_buffer_printf(&chart->svg, "<text x=\"%s\" y=\"%s\" " LETTERING ">", px_fixed(x + 3, 1).text,
                         px_fixed(y + 12, 0).text);
    else
        return;
    put_name(&chart->svg, px_tree_name(&chart->tree, row),
             upright ? upright : (size_t)((width - 5) / cell_width));
    px_buffer_put(&chart->svg, "</text>");
}

static void put_frame(flame *chart, size_t row, double x) {
    const px_tree *calls = &chart->tree;
    const char *name = px_tree_name(calls, row);
    double width = width_of(chart, row);
    px_buffer_put(&chart->svg, "<g><title>");
    put_name(&chart->svg, name, LONGEST_TOOLTIP);
    px_buffer_printf(&chart->svg,
                     " (%llu %s, %s %%; self %llu)</title><rect x=\"%s\" y=\"%s\" width=\"%s\" "
                     "height=\"%d\" fill=\"%s\"/>",
                     (unsigned long long)calls->inclusive[row], calls->unit, px_tree_percent(calls, row).text,
                     (unsigned long long)calls->self[row], px_fixed(x, 2).text,
                     px_fixed(top_of(chart, row), 0).text, px_fixed(width > 2 ? width - 0.7 : width, 2).text,
                     FRAME_HEIGHT - 1, color_of(name));
    put_label(chart, row, x);
    px_buffer_put(&chart->svg, "</g>\n");
}

/* Neighbours that are each too narrow for a label share one, above them. */
typedef struct slivers {
    size_t count, last;
    double left, right;
} slivers;

static void label_slivers(flame *chart, slivers *run) {
    if (run->right - run->left > 13 * cell_width)
        px_buffer_printf(&chart->svg,
                         "<text class=\"still\" x=\"%s\" y=\"%s\" text-anchor=\"middle\" " LETTERING
                         ">%zu narrower</text>\n",
                         px_fixed((run->left + run->right) / 2, 1).text,
                         px_fixed(top_of(chart, run->last) - 4, 0).text, run->count);
    *run = (slivers){0};
}

static void follow_slivers(flame *chart, slivers *run, size_t row, double x) {
    bool narrow = width_of(chart, row) < NARROW;
    if (!narrow || chart->tree.depth[row] != chart->tree.depth[run->last])
        label_slivers(chart, run);
    if (narrow)
        *run = (slivers){run->count + 1, row, run->count ? run->left : x, x + width_of(chart, row)};
}

static void put_frames(flame *chart) {
    double lefts[MOST_LEVELS + 2] = {MARGIN};
    slivers run = {0};
    for (size_t row = 0; row < chart->tree.rows && chart->svg.length <= MOST_BYTES;
         row = next_drawn(chart, row)) {
        uint64_t depth = chart->tree.depth[row];
        if (is_kept(chart, &chart->tree, row)) {
            put_frame(chart, row, lefts[depth]);
            follow_slivers(chart, &run, row, lefts[depth]);
        }
        lefts[depth + 1] = lefts[depth];
        lefts[depth] += width_of(chart, row);
    }
    label_slivers(chart, &run);
}

/* Finds the floor, and returns how many frames are left out even for the script. */
static size_t lay_out(flame *chart) {
    const px_tree *calls = &chart->tree;
    size_t hidden = 0;
    double height = 0;
    for (size_t row = 0; row < calls->rows; row++)
        hidden += !is_kept(chart, calls, row);
    for (size_t row = 0; row < calls->rows; row = next_drawn(chart, row))
        if (is_kept(chart, calls, row))
            height = fmax(height, (double)(calls->depth[row] + 2) * FRAME_HEIGHT +
                                      (double)upright_cells(chart, row) * cell_width);
    chart->floor = TOP + ceil(height);
    return hidden;
}

static void put_heading(flame *chart, size_t hidden) {
    static const char style[] = "style=\"fill:#111;font:12px sans-serif\"";
    px_buffer *svg = &chart->svg;
    px_buffer_printf(svg,
                     "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %s\" role=\"img\" "
                     "aria-label=\"Flame graph\" preserveAspectRatio=\"xMinYMin\" "
                     "style=\"width:100%%;max-width:none;height:auto\">\n"
                     "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n"
                     "<text x=\"%d\" y=\"18\" %s><tspan class=\"caption\">Flame graph of %llu %s. Width is "
                     "inclusive cost; callees stand on their callers.%s</tspan>",
                     WIDTH, px_fixed(chart->floor + MARGIN, 0).text, MARGIN, style,
                     (unsigned long long)chart->tree.total, chart->tree.unit,
                     chart->unfolded.rows ? " Outlined regions count as their procedure." : "");
    if (hidden)
        px_buffer_printf(svg, " Left out as too narrow or too deep: %zu of %zu frames.", hidden,
                         chart->tree.rows);
    px_buffer_put(svg, "</text>\n");
    for (size_t i = 0; i < PX_COUNT(groups); i++)
        px_buffer_printf(svg,
                         "<rect x=\"%zu\" y=\"28\" width=\"12\" height=\"12\" fill=\"%s\"/><text x=\"%zu\" "
                         "y=\"38\" %s>%s</text>\n",
                         MARGIN + i * 120, groups[i].colors[0], MARGIN + i * 120 + 17, style,
                         groups[i].label);
}

static void put_for_script(flame *chart, const px_tree *tree) {
    px_buffer_printf(&chart->svg, "<metadata data-samples=\"%llu\" data-unit=\"%s\">",
                     (unsigned long long)tree->total, tree->unit);
    for (size_t row = 0; row < tree->rows && chart->svg.length <= MOST_BYTES; row++) {
        if (!is_kept(chart, tree, row))
            continue;
        px_buffer_printf(&chart->svg, "\n%llu %llu %llu %s ", (unsigned long long)tree->depth[row],
                         (unsigned long long)tree->inclusive[row], (unsigned long long)tree->self[row],
                         color_of(px_tree_name(tree, row)));
        put_name(&chart->svg, px_tree_name(tree, row), LONGEST_TOOLTIP);
    }
    px_buffer_put(&chart->svg, "</metadata>\n");
}

/* Stops early once it is too much. */
static void draw(flame *chart) {
    chart->svg.length = 0;
    put_heading(chart, lay_out(chart));
    put_frames(chart);
    put_for_script(chart, &chart->tree);
    if (chart->unfolded.rows)
        put_for_script(chart, &chart->unfolded);
    px_buffer_printf(&chart->svg, "<script><![CDATA[\n%s]]></script>\n</svg>\n", px_flame_script->text);
}

static uint64_t cheapest_kept(const flame *chart, const px_tree *tree) {
    uint64_t cheapest = UINT64_MAX;
    for (size_t row = 0; row < tree->rows; row++)
        cheapest = is_kept(chart, tree, row) ? PX_MIN(cheapest, tree->inclusive[row]) : cheapest;
    return cheapest;
}

/* By steps of a quarter, until some frame goes: before that the picture would be the same. */
static void leave_out_more(flame *chart) {
    uint64_t drawn = cheapest_kept(chart, &chart->tree), unfolded = cheapest_kept(chart, &chart->unfolded);
    while (chart->least <= PX_MIN(drawn, unfolded))
        chart->least += chart->least / 4 + 1;
}

void px_chart_flame(px_out *out, const proffx_table *calls) {
    const proffx_table *folded = px_get_part(calls, &PX_CALLS.schema);
    flame chart = {.tree = px_tree_of(folded ? folded : calls), .least = 1};
    if (folded)
        chart.unfolded = px_tree_of(calls);
    chart.scale = (WIDTH - 2 * MARGIN) / fmax((double)chart.tree.total, 1);
    for (draw(&chart); chart.svg.length > MOST_BYTES && !chart.svg.failed; draw(&chart))
        leave_out_more(&chart);
    px_buffer_add(&out->text, px_buffer_text(&chart.svg), chart.svg.length);
    px_out_release(out, &chart.svg);
}
