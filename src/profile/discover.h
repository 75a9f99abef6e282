/* Finds the profiler's files among the paths that the user gave. */
#ifndef PX_DISCOVER_H
#define PX_DISCOVER_H

#include "formats/job.h"

typedef struct px_search {
    const px_format *const *formats; /* ends in NULL */
    px_job *job;                     /* takes what is found */
    px_messages *warnings;           /* takes what was passed over, if it may have been meant */
} px_search;

/* Fills and finishes the job from files and folders. Without a path it looks in $PROFFX_DATA, else in the
 * current folder, else in ./data. The caller clears the job even after a failure. */
proffx_status px_discover(const px_search *search, const char *const *paths, size_t count,
                          proffx_error *error);

#endif
