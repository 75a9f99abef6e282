/* Calls, and among them those that start and stop a region. */
#ifndef PX_LISTING_MARKER_H
#define PX_LISTING_MARKER_H

#include "model/compiled.h"

/* Adds a marker, or else a call, for the name that the text starts with. */
void px_note_call(px_compiled *compiled, px_unit *unit, uint32_t line, const char *call);

#endif
