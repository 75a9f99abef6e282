/* What compilers write of loops: listings, messages among other build output, and LLVM's records. */
#ifndef PX_LISTING_H
#define PX_LISTING_H

#include "formats/listing/roles.h"
#include "io/source.h"

/* Adds a unit for each source file that the text lists or has messages on, and none if it is other text or
 * binary. The messages are not yet tied to loops. `*records` tells whether it is a file of LLVM's records. */
proffx_status px_listing_read(px_compiled *compiled, px_source *source, px_judge judge, bool *records,
                              proffx_error *error);
/* Gives a unit without rows the lines of a source file, and outlines it. */
proffx_status px_listing_read_source(px_compiled *compiled, px_unit *unit, px_source *source,
                                     proffx_error *error);

#endif
