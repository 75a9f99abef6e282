#include "plot/frame.h"

#include "answers/compare/columns.h"
#include "table/parts_compare.h"
#include "table/rows.h"

#include <math.h>

static bool has_range(const proffx_query *query, proffx_axis axis) {
    return query->axes[axis].low < query->axes[axis].high;
}

static proffx_status check_range(proffx_chart chart, size_t profiles, const proffx_query *query,
                                 proffx_axis axis, proffx_error *error) {
    bool is_time = chart == PROFFX_CHART_ACCOUNTING && (axis == PROFFX_AXIS_X) == (profiles > 1);
    double low = query->axes[axis].low;
    if (!has_range(query, axis) || chart == PROFFX_CHART_COMPARE)
        return PROFFX_OK;
    if (chart == PROFFX_CHART_ROOFLINE)
        return low > 0 ? PROFFX_OK
                       : px_fail(error, PROFFX_ERROR_ARGUMENT,
                                 "a roofline's axes are logarithmic; start the range above 0");
    if (!is_time)
        return px_fail(
            error, PROFFX_ERROR_ARGUMENT,
            "this chart has no %c range; accounting has y for one profile and x for several, and roofline "
            "and compare have both",
            'x' + axis);
    return low == 0 ? PROFFX_OK
                    : px_fail(error, PROFFX_ERROR_ARGUMENT, "bars start at 0, and so must their range");
}

proffx_status px_check_axes(proffx_chart chart, size_t profiles, const proffx_query *query,
                            proffx_error *error) {
    if (chart != PROFFX_CHART_COMPARE &&
        (query->axes[PROFFX_AXIS_X].column || query->axes[PROFFX_AXIS_Y].column))
        return px_fail(error, PROFFX_ERROR_ARGUMENT, "only the chart 'compare' takes columns for its axes");
    PX_TRY(check_range(chart, profiles, query, PROFFX_AXIS_X, error));
    return check_range(chart, profiles, query, PROFFX_AXIS_Y, error);
}

static bool has_numbers(const proffx_table *table, size_t column) {
    for (size_t row = 0; row < table->row_count; row++)
        if (!isnan(proffx_table_number(table, column, row)))
            return true;
    return false;
}

static const char *first_parameter(const proffx_table *compared) {
    for (size_t i = 0; i < proffx_table_find_column(compared, PX_COMPARE.region.name); i++)
        if (has_numbers(compared, i))
            return compared->columns[i].name;
    return NULL;
}

proffx_status px_choose_axes(const proffx_table *compared, const proffx_query *query, const char *columns[2],
                             proffx_error *error) {
    const char *usual[] = {first_parameter(compared), PX_COMPARE.elapsed_median.name};
    for (size_t axis = PROFFX_AXIS_X; axis <= PROFFX_AXIS_Y; axis++) {
        const char *name = query->axes[axis].column ? query->axes[axis].column : usual[axis];
        if (!name)
            return px_fail(
                error, PROFFX_ERROR_QUERY,
                "the profiles have no numeric parameter; give --params, name folders like n=64, or choose "
                "a column with -x");
        size_t column = px_column_named(compared, name);
        if (!has_numbers(compared, column))
            return px_fail(error, PROFFX_ERROR_QUERY,
                           "'%.100s' has no numbers to draw; 'proffx compare' shows the columns", name);
        columns[axis] = compared->columns[column].name;
    }
    return PROFFX_OK;
}

void px_add_frame(proffx_table *plot, const proffx_query *query, const char *const columns[2]) {
    proffx_table *frame = px_table_of(&PX_FRAME.schema, 0);
    for (proffx_axis axis = PROFFX_AXIS_X; axis <= PROFFX_AXIS_Y; axis++) {
        px_add_row(frame);
        px_set_text(frame, PX_FRAME.title, query->title);
        px_set_text(frame, PX_FRAME.column, columns[axis]);
        px_set_real(frame, PX_FRAME.low, has_range(query, axis) ? query->axes[axis].low : NAN);
        px_set_real(frame, PX_FRAME.high, has_range(query, axis) ? query->axes[axis].high : NAN);
    }
    px_table_add_unpublished(plot, frame);
}
