/* The settings of a query that say how a chart looks. */
#include "query/ask/query.h"

#include <math.h>

static proffx_status check_axis(proffx_axis axis, proffx_error *error) {
    return (unsigned)axis <= PROFFX_AXIS_Y ? PROFFX_OK
                                           : px_fail(error, PROFFX_ERROR_ARGUMENT, "there is no such axis");
}

proffx_status proffx_query_set_title(proffx_query *query, const char *title, proffx_error *error) {
    return px_replace_text(&query->title, title, error);
}

proffx_status proffx_query_set_axis(proffx_query *query, proffx_axis axis, const char *column,
                                    proffx_error *error) {
    PX_TRY(check_axis(axis, error));
    return px_replace_text(&query->axes[axis].column, column, error);
}

proffx_status proffx_query_set_range(proffx_query *query, proffx_axis axis, double low, double high,
                                     proffx_error *error) {
    PX_TRY(check_axis(axis, error));
    if (!(low < high) || !isfinite(high - low))
        return px_fail(error, PROFFX_ERROR_ARGUMENT,
                       "a range goes from a number to a greater one, like 0:2.5");
    query->axes[axis].low = low;
    query->axes[axis].high = high;
    return PROFFX_OK;
}
