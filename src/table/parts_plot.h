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

/* Unpublished. A row for each axis; a value is missing where the chart chooses. */
#define PX_FRAME_COLUMNS(X) \
    X(STRING, title, "", PX_VALUE) \
    X(STRING, column, "", PX_VALUE) \
    X(F64, low, "", PX_VALUE) \
    X(F64, high, "", PX_VALUE)
PX_SCHEMA(PX_FRAME, "frame", PX_FRAME_COLUMNS);

/* Unpublished. One row, or none unless the first ceiling and the first slope are known. */
#define PX_ROOFS_COLUMNS(X) \
    X(F64, double_roof, "GFLOP/s", PX_VALUE) \
    X(F64, single_roof, "GFLOP/s", PX_VALUE) \
    X(F64, half_roof, "GFLOP/s", PX_VALUE) \
    X(F64, memory_roof, "GB/s", PX_VALUE) \
    X(F64, sustained_roof, "GB/s", PX_VALUE) \
    X(F64, l2_roof, "GB/s", PX_VALUE)
PX_SCHEMA(PX_ROOFS, "roofs", PX_ROOFS_COLUMNS);

/* clang-format on */

/* The ceilings from the lowest up, then the slopes. */
enum {
    PX_DOUBLE_ROOF,
    PX_SINGLE_ROOF,
    PX_HALF_ROOF,
    PX_MEMORY_ROOF,
    PX_SUSTAINED_ROOF,
    PX_L2_ROOF,
    PX_ROOF_COUNT
};

typedef struct px_roof {
    const char *name, *unit;
    px_number_column column;
} px_roof;

static inline px_roof px_roof_at(size_t roof) {
    const px_roof roofs[PX_ROOF_COUNT] = {
        {"double", "GFLOP/s", PX_ROOFS.double_roof},    {"single", "GFLOP/s", PX_ROOFS.single_roof},
        {"half", "GFLOP/s", PX_ROOFS.half_roof},        {"memory", "GB/s", PX_ROOFS.memory_roof},
        {"sustained", "GB/s", PX_ROOFS.sustained_roof}, {"L2", "GB/s", PX_ROOFS.l2_roof}};
    return roofs[roof];
}

#endif
