/* The calls that start and stop a region. */
#ifndef PX_LISTING_MARKER_H
#define PX_LISTING_MARKER_H

#include "model/compiled.h"

/* Adds a marker if the text starts with such a call. */
void px_note_marker(px_compiled *compiled, px_unit *unit, uint32_t line, const char *call);

#endif
