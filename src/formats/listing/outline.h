/* Finding the procedures, loops and markers in a unit's source text. Every row counts as code. */
#ifndef PX_LISTING_OUTLINE_H
#define PX_LISTING_OUTLINE_H

#include "model/compiled.h"

/* Where the brackets do not pair, it gives no procedures and no ends. */
void px_outline_c(px_compiled *compiled, px_unit *unit);
/* `titles` are the program units that a listing names, by their first line. */
void px_outline_fortran(px_compiled *compiled, px_unit *unit, const px_procedure *titles, size_t count);

#endif
