/* The user's source files, beside what the compiler said of them. */
#ifndef PX_LISTINGS_SOURCES_H
#define PX_LISTINGS_SOURCES_H

#include "profile/listings/build.h"

/* Looks in the folders for each unit's file. Messages gain its text, and a listing is held against it. A unit
 * of another version becomes stale, with a warning. */
proffx_status px_add_sources(px_build *build, const px_strings *folders, proffx_error *error);
/* Adds every source file in the folders as a `source_only` unit, behind the others. Units move. */
proffx_status px_add_other_sources(px_build *build, const px_strings *folders, proffx_error *error);

#endif
