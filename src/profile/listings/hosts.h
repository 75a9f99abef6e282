/* Loops that the compiler fused or collapsed into another, their host. */
#ifndef PX_LISTINGS_HOSTS_H
#define PX_LISTINGS_HOSTS_H

#include "profile/listings/build.h"

/* Notes the fusions that messages tell of, and adds the loops that only they name. */
void px_find_fusions(px_build *build, px_unit *unit);
/* Sets the hosts. Call it when the loops have the verdicts of their own blocks and messages. */
void px_find_hosts(px_unit *unit);

#endif
