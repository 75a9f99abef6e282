/* The columns of a plot, and of the roofs that it and a report draw. */
#ifndef PX_PARTS_PLOT_H
#define PX_PARTS_PLOT_H

#include "table/parts.h"

/* clang-format off */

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
