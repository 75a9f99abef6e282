/* What can be known where a file adds up the threads of a process. */
#ifndef PX_QUERY_BIND_SUMS_H
#define PX_QUERY_BIND_SUMS_H

#include "profile/profile.h"
#include "query/bind/input.h"

/* False for what depends on how many threads there were, or where. */
bool px_sum_tells(const proffx_profile *profile, px_input_spec spec, bool per_thread);
/* How many CMGs were in use, if so many cycles leave no doubt; else 0. */
unsigned px_cmgs_of_sum(const proffx_profile *profile, const px_stored_run *run);

#endif
