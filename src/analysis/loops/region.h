/* Where in the source a marked region lies. */
#ifndef PX_LOOPS_REGION_H
#define PX_LOOPS_REGION_H

#include "profile/listings/build.h"

typedef struct px_region_code {
    const px_unit *unit, *rival; /* those that start the region; NULL if there is none */
    uint32_t name, number;
    size_t next;          /* marker */
    uint32_t start, stop; /* the lines of the current stretch */
} px_region_code;

/* `number` is PX_NONE where regions have none. */
px_region_code px_find_region_code(const px_build *build, const char *name, uint32_t number);
/* Steps to the next stretch from a start to a stop in the same procedure. */
bool px_next_stretch(px_region_code *code);

#endif
