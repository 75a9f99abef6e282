/* The columns that a comparison was asked to add, for one profile, exactly as `get` gives them. */
#ifndef PX_ANSWERS_COMPARE_FURTHER_H
#define PX_ANSWERS_COMPARE_FURTHER_H

#include "proffx.h"

/* Adds to the digest the part "get" if the files give any of the task's names, the part "refusals" if they
 * lack any, and the warnings. */
proffx_status px_get_further(proffx_table *digest, const proffx_profile *profile, const char *task,
                             const proffx_query *query, proffx_error *error);

#endif
