/* Work by rank and thread. */
#include "render/charts/charts.h"

#include "render/charts/svg.h"
#include "render/words/measures.h"

#include <math.h>

enum { LEFT = 96, TOP = 4, WIDTH = 400 };

typedef struct heat_map {
    px_out *out;
    px_slice cells;
    double least, most; /* the ends of the scale */
    double threads, bands, band_height;
} heat_map;

/* One hue from light to dark, which survives colour blindness and grey print. */
static const char *shade(double fraction, char *color, size_t size) {
    fraction = fmin(fmax(fraction, 0), 1);
    snprintf(color, size, "#%02x%02x%02x", (unsigned)(222 - 214 * fraction) & 255,
             (unsigned)(235 - 187 * fraction) & 255, (unsigned)(247 - 140 * fraction) & 255);
    return color;
}

static void say_range(px_buffer *text, double first, double last) {
    px_buffer_put(text, px_fixed(first, 0).text);
    if (last != first)
        px_buffer_printf(text, "-%s", px_fixed(last, 0).text);
}

static bool starts_band(px_slice heat, size_t row) {
    return row == heat.first || px_get_number(heat.table, PX_HEAT.first_process, row) !=
                                    px_get_number(heat.table, PX_HEAT.first_process, row - 1);
}

static void draw_scale(px_out *out, double x, double y, double least, double most) {
    char color[8];
    px_svg_label(out, x - 4, y + 9, "end", px_rounded(least, 3).text);
    for (int i = 0; i < 10; i++)
        px_svg_box(out, x + 12 * i, y, 12.3, 10, shade(i / 9.0, color, sizeof color), NULL);
    px_svg_label(out, x + 124, y + 9, "start", px_rounded(most, 3).text);
}

/* The scale spans at least a tenth of the time, so that noise does not look like imbalance. */
static heat_map lay_out(px_out *out, px_slice cells) {
    heat_map map = {.out = out,
                    .cells = cells,
                    .most = px_slice_max(cells, PX_HEAT.work),
                    .threads = px_slice_max(cells, PX_HEAT.last_thread) + 1};
    map.least = 0.9 * map.most;
    for (size_t row = cells.first; row < cells.end; row++) {
        map.least = fmin(map.least, px_get_number(cells.table, PX_HEAT.work, row));
        map.bands += starts_band(cells, row);
    }
    map.band_height = fmin(fmax(240 / map.bands, 5), 24);
    return map;
}

static double bottom_of(const heat_map *map) {
    return TOP + map->bands * map->band_height;
}

static void label_band(const heat_map *map, size_t row, double band) {
    double first = px_get_number(map->cells.table, PX_HEAT.first_process, row),
           last = px_get_number(map->cells.table, PX_HEAT.last_process, row);
    px_buffer label = {0};
    px_buffer_put(&label, first == last ? "rank " : "");
    say_range(&label, first, last);
    px_svg_label(map->out, LEFT - 4, TOP + (band + 0.5) * map->band_height + 4, "end",
                 px_buffer_text(&label));
    px_out_release(map->out, &label);
}

static void say_cell(px_buffer *text, const proffx_table *table, size_t row) {
    px_buffer_put(text, "rank ");
    say_range(text, px_get_number(table, PX_HEAT.first_process, row),
              px_get_number(table, PX_HEAT.last_process, row));
    px_buffer_put(text, ", thread ");
    say_range(text, px_get_number(table, PX_HEAT.first_thread, row),
              px_get_number(table, PX_HEAT.last_thread, row));
    px_buffer_printf(text, ": %s s", px_rounded(px_get_number(table, PX_HEAT.work, row), 4).text);
}

static void draw_cell(const heat_map *map, size_t row, double band) {
    const proffx_table *table = map->cells.table;
    double first = px_get_number(table, PX_HEAT.first_thread, row),
           span = px_get_number(table, PX_HEAT.last_thread, row) + 1 - first;
    double x = LEFT + WIDTH * first / map->threads, width = WIDTH * span / map->threads;
    double fraction = (px_get_number(table, PX_HEAT.work, row) - map->least) / (map->most - map->least);
    char color[8];
    px_buffer tip = {0};
    say_cell(&tip, table, row);
    px_svg_box(map->out, x, TOP + band * map->band_height, width - 0.5, map->band_height - 0.5,
               shade(fraction, color, sizeof color), &tip);
    if (band == 0 && fmod(first / span, ceil(map->threads / span / 16)) == 0)
        px_svg_label(map->out, x + width / 2, bottom_of(map) + 13, "middle", px_fixed(first, 0).text);
}

void px_chart_heat(px_out *out, const px_section *section) {
    heat_map map = lay_out(out, px_section_rows(section, &PX_HEAT.schema));
    double band = -1;
    if (px_slice_size(map.cells) < 2 || !(map.most > 0))
        return;
    px_svg_begin(out, LEFT + WIDTH + 10, bottom_of(&map) + 52, px_measure_of(section)->caption);
    for (size_t row = map.cells.first; row < map.cells.end; row++) {
        if (starts_band(map.cells, row) && fmod(++band, ceil(12 / map.band_height)) == 0)
            label_band(&map, row, band);
        draw_cell(&map, row, band);
    }
    draw_scale(out, LEFT + 40, bottom_of(&map) + 24, map.least, map.most);
    px_svg_end(out);
}
