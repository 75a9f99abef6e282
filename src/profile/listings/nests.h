/* GCC also tries the outer loops of a nest. Its reason for refusing one is no obstacle: the work is inside.
 */
#ifndef PX_LISTINGS_NESTS_H
#define PX_LISTINGS_NESTS_H

#include "profile/listings/build.h"

/* Once the remarks are sorted by loop: changes the meaning of such refusals, and drops those that yield to a
 * success on the same line. */
void px_discount_outer_loops(const px_build *build, px_unit *unit);

#endif
