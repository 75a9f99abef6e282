/* The title of a plot, and what is on its axes. */
#ifndef PX_PLOT_FRAME_H
#define PX_PLOT_FRAME_H

#include "query/ask/query.h"
#include "table/table.h"

/* Refuses a column or a range that the chart, of so many profiles, has no axis for. */
proffx_status px_check_axes(proffx_chart chart, size_t profiles, const proffx_query *query,
                            proffx_error *error);
/* The columns of a comparison to draw: those of the query, or else the first numeric parameter and the time.
 */
proffx_status px_choose_axes(const proffx_table *compared, const proffx_query *query, const char *columns[2],
                             proffx_error *error);
/* `columns` may hold NULL. */
void px_add_frame(proffx_table *plot, const proffx_query *query, const char *const columns[2]);

#endif
