/* Each rank's samples of work, barriers and MPI. */
#include "render/charts/charts.h"

#include "base/memory.h"
#include "render/charts/colors.h"
#include "render/charts/plot.h"

enum { MOST_BARS = 200 };

static const struct {
    const px_number_column *column;
    const char *color, *words;
} kinds[] = {{&PX_RANK_SAMPLES.work, PX_BLUE, "Work"},
             {&PX_RANK_SAMPLES.barrier, PX_PURPLE, "Barriers"},
             {&PX_RANK_SAMPLES.mpi, PX_ORANGE, "MPI"}};

static void draw_rank(const px_plot *plot, const proffx_table *table, size_t row, bool labelled) {
    px_number rank = px_fixed(px_get_number(table, PX_RANK_SAMPLES.process, row), 0);
    double below = 0;
    for (size_t i = 0; i < PX_COUNT(kinds); i++) {
        double samples = px_get_number(table, *kinds[i].column, row);
        px_buffer tip = {0};
        px_buffer_printf(&tip, "rank %s: %s samples of %s", rank.text, px_fixed(samples, 0).text,
                         kinds[i].column->name);
        px_plot_bar(plot, (double)row + 0.1, (double)row + 0.9, below, below + samples, kinds[i].color, &tip);
        below += samples;
    }
    if (labelled)
        px_plot_label_bar(plot, row, rank.text);
}

void px_chart_samples(px_out *out, const px_section *section) {
    px_slice ranks = px_whole(px_get_part(section->report, &PX_RANK_SAMPLES.schema));
    size_t bars = PX_MIN(ranks.end, MOST_BARS);
    px_plot plot = {out, {0, (double)bars, false, true, "rank"}, {0, 0, false, false, "samples"}, 540, 240};
    if (bars < 2)
        return;
    for (size_t i = 0; i < PX_COUNT(kinds); i++)
        plot.y.high += 1.12 * px_slice_max(ranks, *kinds[i].column);
    char caption[96] = "Balance over ranks";
    if (bars < ranks.end)
        snprintf(caption, sizeof caption, "Balance over the first %zu of %zu ranks", bars, ranks.end);
    px_plot_begin(&plot, caption);
    for (size_t row = 0; row < bars; row++)
        draw_rank(&plot, ranks.table, row, row % ((bars + 15) / 16) == 0);
    for (size_t i = 0; i < PX_COUNT(kinds); i++)
        px_svg_key(out, px_plot_x(&plot, 0) + 8 + 70 * (double)i, px_plot_y(&plot, plot.y.high) + 12,
                   kinds[i].words, kinds[i].color);
    px_svg_end(out);
}
