/* What a reader must know of a build before its loops. */
#ifndef PX_LISTINGS_CAUTIONS_H
#define PX_LISTINGS_CAUTIONS_H

#include "profile/listings/build.h"

/* Warns of listings that are cut short or unoptimised, of namesakes, and of logs that tell of no loop. */
void px_add_cautions(px_build *build);

#endif
