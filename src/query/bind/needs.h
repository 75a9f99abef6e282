/* Which standard runs a name needs. */
#ifndef PX_QUERY_BIND_NEEDS_H
#define PX_QUERY_BIND_NEEDS_H

#include "query/bind/binder.h"

/* The fewest standard runs to add so that all the names can be answered. With `from_scratch`, the profile's
 * own runs do not count. PROFFX_ERROR_LACKING means that no standard run would help, and says what would. */
proffx_status px_needed_runs(const px_binder *binder, const px_strings *names, bool from_scratch,
                             uint32_t *runs, proffx_error *error);
proffx_status px_needed_runs_of(const px_binder *binder, const char *name, uint32_t *runs,
                                proffx_error *error);

#endif
