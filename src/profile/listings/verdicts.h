/* From marks, blocks and messages to what was done to each loop. */
#ifndef PX_LISTINGS_VERDICTS_H
#define PX_LISTINGS_VERDICTS_H

#include "profile/listings/build.h"

/* The line of the first message on a loop that the text of `unit` cannot have there, or PX_NONE. */
uint32_t px_find_misfit(const px_build *build, const px_unit *messages, const px_unit *unit);
/* Ties each message to its loop, adds the loops that only messages show, and sums all up in the loops. */
void px_settle_verdicts(px_build *build, px_unit *unit);

#endif
