/* A column against a parameter. A dot's x depends on the parameter alone and its y on the column, so the
 * figure holds every axis once, hidden, with each dot's place on it. The page then grows with their sum, not
 * their product, and its script computes nothing. */
#include "render/charts/compared.h"

#include "render/charts/colors.h"
#include "render/charts/places.h"
#include "render/charts/plot.h"
#include "render/doc/markup.h"
#include "render/words/names.h"

#include <math.h>

enum { MOST_LABELS = 16, LONGEST_LABEL = 32 };

typedef struct scatter {
    px_plot plot;
    px_slice rows;
    size_t x, y; /* the columns that show at first */
} scatter;

/* Empty, with `low` above `high`, if the column has no number. */
static px_axis axis_of(px_slice rows, size_t column) {
    px_axis axis = {INFINITY, -INFINITY, false, false, ""};
    for (size_t row = rows.first; row < rows.end; row++) {
        axis.low = fmin(axis.low, proffx_table_number(rows.table, column, row));
        axis.high = fmax(axis.high, proffx_table_number(rows.table, column, row));
    }
    axis.logarithmic = axis.low > 0 && axis.high >= 30 * axis.low;
    return axis;
}

/* A job's size counts as a parameter. */
static bool fits(px_slice rows, size_t column, bool across) {
    const proffx_table *table = rows.table;
    size_t first_result = proffx_table_find_column(table, PX_COMPARE.elapsed_median.name);
    px_axis axis = axis_of(rows, column);
    if (!across)
        return column >= first_result && axis.low <= axis.high;
    return axis.low < axis.high && (column < px_parameters_end(table) ||
                                    (column >= proffx_table_key_count(table) && column < first_result));
}

static size_t first_fit(px_slice rows, bool across) {
    for (size_t column = 0; column < proffx_table_column_count(rows.table); column++)
        if (fits(rows, column, across))
            return column;
    return PROFFX_NO_COLUMN;
}

static px_axis from_zero(px_axis axis) {
    if (!axis.logarithmic)
        axis = (px_axis){fmin(axis.low, 0), fmax(axis.high, 0), false, false, axis.title};
    return axis;
}

/* Off the figure for a missing value. */
static double place_of(const scatter *chart, size_t column, size_t row, bool across) {
    double value = proffx_table_number(chart->rows.table, column, row);
    return isnan(value) ? -99 : (across ? px_plot_x : px_plot_y)(&chart->plot, value);
}

/* The best comes last, so that no other hides it. */
static bool next_dot(const scatter *chart, size_t *turn, size_t *row) {
    size_t count = px_slice_size(chart->rows);
    while (*turn < 2 * count) {
        *row = chart->rows.first + *turn - (*turn < count ? 0 : count);
        if (px_is_best(chart->rows.table, *row) == ((*turn)++ >= count))
            return true;
    }
    return false;
}

static void draw_axis(scatter *chart, size_t column, bool across) {
    px_out *out = chart->plot.out;
    px_axis *axis = across ? &chart->plot.x : &chart->plot.y;
    const char *name = proffx_table_column_name(chart->rows.table, column),
               *unit = proffx_table_column_unit(chart->rows.table, column);
    px_buffer title = {0};
    const char *words = column >= px_parameters_end(chart->rows.table) ? px_words_for(name) : NULL;
    name = words ? words : name;
    px_buffer_printf(&title, "%s%s%s%s", name, *unit ? " [" : "", unit, *unit ? "]" : "");
    *axis = from_zero(axis_of(chart->rows, column));
    axis->title = px_buffer_text(&title);
    px_buffer_printf(&out->text, "<g%s data-axis=\"%s\" data-name=\"",
                     column == (across ? chart->x : chart->y) ? "" : " display=\"none\"",
                     across ? "cx" : "cy");
    px_html_text(out, name);
    px_buffer_put(&out->text, "\">");
    px_plot_draw_axis(&chart->plot, axis);
    px_buffer_put(&out->text, "<g data-places=\"");
    for (size_t turn = 0, row; next_dot(chart, &turn, &row);)
        px_buffer_printf(&out->text, "%s ", px_fixed(place_of(chart, column, row, across), 1).text);
    px_buffer_put(&out->text, "\"/></g>\n");
    px_out_release(out, &title);
}

/* Leaves the plot with the axis that shows. */
static void draw_axes(scatter *chart, bool across) {
    px_axis *axis = across ? &chart->plot.x : &chart->plot.y, shown = *axis;
    for (size_t column = 0; column < proffx_table_column_count(chart->rows.table); column++) {
        if (chart->plot.out->picture ? column == (across ? chart->x : chart->y)
                                     : fits(chart->rows, column, across))
            draw_axis(chart, column, across);
        shown = column == (across ? chart->x : chart->y) ? *axis : shown;
    }
    *axis = shown;
}

static px_spot spot_of(const scatter *chart, size_t row) {
    return (px_spot){place_of(chart, chart->x, row, true), place_of(chart, chart->y, row, false)};
}

/* A page's script moves its dots, so there each stays, even off the figure. */
static bool is_drawn(const scatter *chart, size_t row) {
    return !chart->plot.out->picture ||
           px_plot_holds(&chart->plot, spot_of(chart, row).x, spot_of(chart, row).y);
}

/* A picture has no tooltips on paper. */
static void label_dots(const scatter *chart) {
    const px_plot *plot = &chart->plot;
    double left = px_plot_x(plot, plot->x.low);
    px_places places = {.within = {left, 0, plot->width - left, px_plot_y(plot, plot->y.low)}};
    for (size_t row = chart->rows.first; row < chart->rows.end; row++)
        px_take_room(&places, (px_room){spot_of(chart, row).x - 5, spot_of(chart, row).y - 5, 10, 10});
    for (size_t row = chart->rows.first; row < chart->rows.end; row++) {
        px_buffer label = {0};
        px_say_label(&label, px_get_text(chart->rows.table, PX_COMPARE.profile, row), false, LONGEST_LABEL);
        if (is_drawn(chart, row))
            px_place_label(plot->out, &places, spot_of(chart, row), px_buffer_text(&label));
        px_out_release(plot->out, &label);
    }
}

static scatter choose_axes(px_out *out, px_slice rows) {
    size_t merit = proffx_table_find_column(rows.table, px_get_attribute(rows.table, "best_by"));
    px_plot plot = {.out = out, .width = 876, .height = 300};
    if (out->picture)
        return (scatter){plot, rows,
                         proffx_table_find_column(rows.table, out->picture->axes[PROFFX_AXIS_X].column),
                         proffx_table_find_column(rows.table, out->picture->axes[PROFFX_AXIS_Y].column)};
    return (scatter){plot, rows, first_fit(rows, true),
                     fits(rows, merit, false) ? merit : first_fit(rows, false)};
}

void px_chart_against_parameter(px_out *out, px_slice rows) {
    scatter chart = choose_axes(out, rows);
    if (chart.x == PROFFX_NO_COLUMN || chart.y == PROFFX_NO_COLUMN)
        return;
    px_svg_begin(out, chart.plot.width, chart.plot.height, "By parameter");
    draw_axes(&chart, true);
    draw_axes(&chart, false);
    for (size_t turn = 0, row; next_dot(&chart, &turn, &row);) {
        px_buffer tip = {0};
        if (!is_drawn(&chart, row))
            continue;
        px_buffer_put(&tip, px_get_text(rows.table, PX_COMPARE.profile, row));
        px_svg_dot(out, spot_of(&chart, row).x, spot_of(&chart, row).y,
                   !out->picture && px_is_best(rows.table, row) ? PX_ORANGE : PX_SKY, &tip);
    }
    if (out->picture && px_slice_size(rows) <= MOST_LABELS)
        label_dots(&chart);
    px_svg_end(out);
}
