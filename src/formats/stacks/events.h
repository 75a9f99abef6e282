/* The one event of a tally that makes the profile, since two are never added. */
#ifndef PX_STACKS_EVENTS_H
#define PX_STACKS_EVENTS_H

#include "base/messages.h"
#include "formats/stacks/tally.h"

/* Whether the event's period is in nanoseconds. */
bool px_is_clock_event(const char *name);
/* Takes a clock, else cycles, else the event with the most samples, and warns of the others. The tally has a
 * sample. False when out of memory. */
bool px_choose_event(const px_stacks_tally *tally, uint32_t *event, px_messages *warnings);

#endif
