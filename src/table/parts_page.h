/* The parts of a report that PROFFX_DETAILS adds, and the facts at the head of its page. */
#ifndef PX_PARTS_PAGE_H
#define PX_PARTS_PAGE_H

#include "table/parts.h"

/* clang-format off */

/* Single threads, sorted by region, with a further column for each row of the legend. Published only if the
 * query chose them. The percentages of cycles are of `counted_time`. */
#define PX_THREAD_ROWS_COLUMNS(X) \
    PX_REGION_COLUMNS(X) \
    X(U64, process, "", PX_KEY) \
    X(U64, thread, "", PX_KEY) \
    X(STRING, node, "", PX_VALUE) \
    X(U64, cmg, "", PX_VALUE) \
    X(F64, elapsed_median, "s", PX_VALUE) \
    X(F64, counted_time, "s", PX_VALUE)
PX_SCHEMA(PX_THREAD_ROWS, "threads", PX_THREAD_ROWS_COLUMNS);
/* The unit whose busy rate is a throughput of the thread's whole CMG, and so a part of `elapsed_median`. */
#define PX_MEMORY_UNIT "memory"

/* The rest are unpublished. What the figures of the threads are: `bound` is a bucket's group, `busy` the unit
 * of a busy rate, and `group` the section of a metric that the full report lists. */
#define PX_LEGEND_COLUMNS(X) \
    X(STRING, name, "", PX_VALUE) \
    X(STRING, description, "", PX_VALUE) \
    X(STRING, unit, "", PX_VALUE) \
    X(STRING, bound, "", PX_VALUE) \
    X(STRING, busy, "", PX_VALUE) \
    X(STRING, group, "", PX_VALUE)
PX_SCHEMA(PX_LEGEND, "legend", PX_LEGEND_COLUMNS);

/* The whole job's figures, sorted by region. */
#define PX_DETAILS_COLUMNS(X) \
    PX_REGION_COLUMNS(X) \
    X(STRING, name, "", PX_VALUE) \
    X(F64, value, "", PX_VALUE)
PX_SCHEMA(PX_DETAILS, "details", PX_DETAILS_COLUMNS);

/* One row. `shown` says which ranks the threads are of, unless they are all. */
#define PX_ORIGIN_COLUMNS(X) \
    X(STRING, cpu, "", PX_VALUE) \
    X(STRING, path, "", PX_VALUE) \
    X(STRING, measured, "", PX_VALUE) \
    X(STRING, shown, "", PX_VALUE)
PX_SCHEMA(PX_ORIGIN, "origin", PX_ORIGIN_COLUMNS);

/* One row. `regions` is how many were added up; `chosen` is 1 if the user named regions or threads. */
#define PX_TOTALS_COLUMNS(X) \
    X(F64, seconds, "s", PX_VALUE) \
    X(F64, energy, "J", PX_VALUE) \
    X(U64, regions, "", PX_VALUE) \
    X(U64, chosen, "", PX_VALUE)
PX_SCHEMA(PX_TOTALS, "totals", PX_TOTALS_COLUMNS);

/* The table that opens a report, as it is shown. */
#define PX_OVERVIEW_COLUMNS(X) \
    X(STRING, title, "", PX_VALUE) \
    X(STRING, time, "", PX_VALUE) \
    X(STRING, share, "", PX_VALUE) \
    X(STRING, peak, "", PX_VALUE) \
    X(STRING, why, "", PX_VALUE) \
    X(U64, anchor, "", PX_VALUE)
PX_SCHEMA(PX_OVERVIEW, "overview", PX_OVERVIEW_COLUMNS);

/* clang-format on */

#endif
