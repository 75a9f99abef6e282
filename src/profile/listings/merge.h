/* One unit for each compilation, however many files tell of it. */
#ifndef PX_LISTINGS_MERGE_H
#define PX_LISTINGS_MERGE_H

#include "profile/listings/build.h"

/* Drops repeated units, and gives a listing the messages that a build's output has on its file. Where it is
 * not certain that they belong together they stay apart, with a warning. */
proffx_status px_merge_units(px_build *build, proffx_error *error);
/* How many names the two paths share at their ends. */
size_t px_common_ending(const char *a, const char *b);

#endif
