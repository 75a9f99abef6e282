/* What can be said of a job whichever parts its profile has. An execution is one separate start of the
 * program: each counter run is one, with the same index, and so is a text report. Everything here is
 * borrowed. */
#ifndef PX_OUTLINE_H
#define PX_OUTLINE_H

#include "profile/profile.h"

typedef struct px_execution {
    unsigned number;  /* what NAME@RUN selects it by */
    const char *file; /* the first of its files */
    size_t file_count;
    const px_header *header;
    uint64_t declared_processes; /* of spawn 0; 0 unless its files say that there are so many */
} px_execution;

/* None in a profile made by proffx_profile_open_cpu. */
size_t px_execution_count(const proffx_profile *profile);
px_execution px_execution_at(const proffx_profile *profile, size_t index);
/* The index of the one with that number, or PX_NONE. */
uint32_t px_execution_numbered(const proffx_profile *profile, unsigned number);

/* What reading an execution showed of its size. */
typedef struct px_outline {
    bool known;               /* false, and the rest zero, for a counter run that the view left out */
    const px_region *regions; /* sorted */
    size_t region_count;
    bool numbered;                 /* regions have numbers */
    size_t process_count;          /* of spawn 0 */
    size_t most_threads;           /* in one process */
    size_t node_count, site_count; /* 0 without placement */
} px_outline;

px_outline px_outline_at(const proffx_profile *profile, const px_view *view, size_t index);

#endif
