/* The parts of a diff. */
#ifndef PX_PARTS_DIFF_H
#define PX_PARTS_DIFF_H

#include "table/parts.h"

/* clang-format off */

#define PX_MOVED_COLUMNS(X) \
    PX_REGION_COLUMNS(X) \
    X(STRING, name, "", PX_KEY) \
    X(F64, base, "", PX_VALUE) \
    X(F64, new, "", PX_VALUE) \
    X(STRING, unit, "", PX_VALUE)
PX_SCHEMA(PX_MOVED, "metrics", PX_MOVED_COLUMNS);

#define PX_FATES_COLUMNS(X) \
    PX_REGION_COLUMNS(X) \
    X(STRING, cause, "", PX_KEY) \
    X(STRING, change, "", PX_VALUE) \
    X(F64, base_at_stake, "%", PX_VALUE) \
    X(F64, new_at_stake, "%", PX_VALUE)
PX_SCHEMA(PX_FATES, "causes", PX_FATES_COLUMNS);

/* The rest are unpublished. These are the rows under a region's time that are large enough to matter. */
#define PX_WEIGHTY_COLUMNS(X) \
    X(STRING, name, "", PX_VALUE) \
    X(F64, base, "s", PX_VALUE) \
    X(F64, new, "s", PX_VALUE) \
    X(F64, saved, "s", PX_VALUE) \
    X(STRING, change, "", PX_VALUE) \
    X(STRING, kind, "", PX_VALUE)
PX_SCHEMA(PX_WEIGHTY, "weighty", PX_WEIGHTY_COLUMNS);

/* Each side in a few layers: groups of cycle accounting, or the costliest procedures and the rest. */
#define PX_LAYERS_COLUMNS(X) \
    X(STRING, name, "", PX_VALUE) \
    X(F64, base, "s", PX_VALUE) \
    X(F64, new, "s", PX_VALUE) \
    X(STRING, kind, "", PX_VALUE)
PX_SCHEMA(PX_LAYERS, "layers", PX_LAYERS_COLUMNS);
enum { PX_MOST_LAYERS = PX_BREAKDOWN_GROUPS + 1 };

/* A row for each region: its time's row in the diff, the sentence on what changed, and where its rows end in
 * each part. Names would not do, since a match can leave two regions with one. */
#define PX_STORIES_COLUMNS(X) \
    X(U64, row, "", PX_VALUE) \
    X(STRING, text, "", PX_VALUE) \
    X(U64, metrics, "", PX_VALUE) \
    X(U64, causes, "", PX_VALUE) \
    X(U64, weighty, "", PX_VALUE) \
    X(U64, layers, "", PX_VALUE) \
    X(U64, summed, "", PX_VALUE) /* 1 if their seconds are added over threads */ \
    X(U64, slight, "", PX_VALUE) /* how many of its rows are not weighty */
PX_SCHEMA(PX_STORIES, "stories", PX_STORIES_COLUMNS);

/* clang-format on */

#endif
