#ifndef PX_PLACES_H
#define PX_PLACES_H

#include "model/builder.h"

/* Fills `places`, `sites` and `nodes`, and counts what is shared. A thread that is placed twice fails. */
proffx_status px_assemble_places(const px_builder *builders, size_t count, px_rows *rows,
                                 proffx_error *error);

#endif
