/* Outlining a file that has an #if. Which branches were compiled is not known, so several settings of the
 * conditions are outlined, each by itself. */
#ifndef PX_LISTING_BRANCHES_H
#define PX_LISTING_BRANCHES_H

#include "model/compiled.h"

/* Adds the procedures, loops, markers and calls of all branches. A loop has an end only if the settings agree
 * on it. `titles` are as in px_outline_fortran. */
void px_outline(px_compiled *compiled, px_unit *unit, const px_procedure *titles, size_t count);

#endif
