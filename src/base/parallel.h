#ifndef PX_PARALLEL_H
#define PX_PARALLEL_H

#include "base/error.h"

typedef proffx_status (*px_task_fn)(void *context, size_t index, proffx_error *error);

/* Runs task 0 to count - 1 on up to `jobs` threads, the caller's among them; on fewer if threads cannot be
 * had. Of several failures the one with the lowest index is returned, so the result does not depend on
 * `jobs`. */
proffx_status px_parallel(unsigned jobs, size_t count, px_task_fn task, void *context, proffx_error *error);

/* The cores that this process may use, at most 8: login nodes are shared. */
unsigned px_default_jobs(void);

#endif
