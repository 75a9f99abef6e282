#ifndef PX_LISTINGS_OPEN_H
#define PX_LISTINGS_OPEN_H

#include "profile/listings/build.h"

/* Reads the files and folders in `listings`, each of which must hold some output of the compiler, and takes
 * missing source text from the folders in `sources`. Every loop then has its verdict. Clear the build even
 * after a failure. */
proffx_status px_build_open(px_build *build, const px_strings *listings, const px_strings *sources,
                            proffx_error *error);
void px_build_clear(px_build *build);

#endif
