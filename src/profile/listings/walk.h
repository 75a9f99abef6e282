/* The files under a folder. */
#ifndef PX_WALK_H
#define PX_WALK_H

#include "base/error.h"

typedef proffx_status px_visit_fn(void *context, const char *path, proffx_error *error);

/* Visits the regular files in natural order, or `path` itself if it is no folder. Hidden names and links to
 * folders are passed over. A subfolder that cannot be listed is visited like a file, and so fails there. */
proffx_status px_walk(const char *path, px_visit_fn *visit, void *context, proffx_error *error);

#endif
