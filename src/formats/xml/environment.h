/* The element `environment`, which the XML of fapp and of fipp share. */
#ifndef PX_ENVIRONMENT_H
#define PX_ENVIRONMENT_H

#include "formats/xml/walk.h"
#include "model/builder.h"

/* A zeroed one is empty. It starts with the walk, and is in turn the first member of each reader. */
typedef struct px_environment {
    px_walk walk;
    px_builder *builder; /* takes the threads' places; may be NULL */

    px_header header;
    bool threaded, mixed_intervals;
    uint64_t node_count;
    uint32_t most_threads; /* in one process */

    px_map processes;  /* numbers each (spawn, process) that is listed */
    double *intervals; /* by that number, in ms; NaN if not stated */
    size_t interval_capacity;
    uint64_t spawned, rank_end; /* how many of them are spawned, and one more than the last rank of spawn 0 */

    /* The process at hand. */
    px_buffer host;
    px_place *places; /* `site` holds the CMG */
    size_t place_count, place_capacity;
} px_environment;

/* The children of `environment`. */
extern const px_element px_environment_elements[];
/* For `start` of the root. */
proffx_status px_environment_version(px_walk *walk, const char **attributes);
/* Adds the warnings about the environment and about the layout, and gives the header away. False when out of
 * memory. */
bool px_environment_take_header(px_environment *environment, const char *tool, px_header *header);
void px_environment_clear(px_environment *environment);

#endif
