/* The columns of a plot, and of the roofs that it and a report draw. */
#ifndef PX_PARTS_PLOT_H
#define PX_PARTS_PLOT_H

#include "table/parts.h"

/* clang-format off */

/* A row for each figure. A roof has no region, and a band of ranks or threads is named by its first. */
#define PX_PLOT_COLUMNS(X) \
    X(STRING, profile, "", PX_KEY) \
    X(STRING, region, "", PX_KEY) \
    X(I64, region_number, "", PX_KEY) \
    X(U64, process, "", PX_KEY) \
    X(U64, thread, "", PX_KEY) \
    X(STRING, name, "", PX_KEY) \
    X(F64, value, "", PX_VALUE) \
    X(STRING, unit, "", PX_VALUE)
PX_SCHEMA(PX_PLOT, "plot", PX_PLOT_COLUMNS);
/* An attribute: the chart's name on the command line. */
#define PX_PLOT_CHART "chart"
/* A report has the figures for its charts only of so many regions. */
enum { PX_MOST_PLOTTED_REGIONS = 12 };

/* Unpublished. Its parts are a report for each row; or it has no rows, and one comparison. */
#define PX_SOURCES_COLUMNS(X) X(STRING, profile, "", PX_KEY)
PX_SCHEMA(PX_SOURCES, "sources", PX_SOURCES_COLUMNS);

/* Unpublished. Each row has one of the two figures: first the ceilings from the lowest up, then the slopes. */
#define PX_ROOFS_COLUMNS(X) \
    X(STRING, name, "", PX_KEY) \
    X(F64, gflops, "GFLOP/s", PX_VALUE) \
    X(F64, throughput, "GB/s", PX_VALUE)
PX_SCHEMA(PX_ROOFS, "roofs", PX_ROOFS_COLUMNS);
#define PX_MEMORY_ROOF "memory"
#define PX_SUSTAINED_ROOF "sustained"
#define PX_L2_ROOF "L2"

/* clang-format on */

#endif
