/* The output of Fujitsu's compilers: listings, and messages among other build output. */
#ifndef PX_LISTING_H
#define PX_LISTING_H

#include "io/source.h"
#include "model/compiled.h"

/* Adds a unit for each source file that the text lists or has messages on, and none if it is other text or
 * binary. The messages are not yet tied to loops. */
proffx_status px_listing_read(px_compiled *compiled, px_source *source, proffx_error *error);
/* Gives a unit without rows the lines of a source file, and outlines it. */
proffx_status px_listing_read_source(px_compiled *compiled, px_unit *unit, px_source *source,
                                     proffx_error *error);

#endif
