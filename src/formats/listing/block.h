/* The <<< lines that describe the loop below them. */
#ifndef PX_LISTING_BLOCK_H
#define PX_LISTING_BLOCK_H

#include "model/compiled.h"

/* Adds to the loop, which is to be one of the unit, what the text after <<< says. */
void px_loop_block_read(px_compiled *compiled, px_unit *unit, px_loop *loop, const char *text);

#endif
