/* Where in the source a marked region lies. */
#ifndef PX_HOTSPOTS_REGION_H
#define PX_HOTSPOTS_REGION_H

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

/* A zeroed one is empty. */
typedef struct px_loop_sites {
    px_loop_site *items;
    size_t count, capacity;
    bool failed;
} px_loop_sites;

bool px_is_innermost(px_loop_site site);
void px_loop_sites_add(px_loop_sites *sites, px_loop_site site);
/* Adds the loops of its stretches, and then those of the procedures that they call. A call is followed where
 * one procedure has its name. Loops that the compiler's output does not cover are left out. */
void px_find_region_loops(const px_build *build, px_region_code code, px_loop_sites *sites);

#endif
