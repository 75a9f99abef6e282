/* What to say of counts that had to share the counters. */
#ifndef PX_RECORDING_ESTIMATES_H
#define PX_RECORDING_ESTIMATES_H

#include "formats/recording/file.h"

/* `in_groups` if the events are a CPU's own, of which there are too many to name. False when out of memory.
 */
bool px_warn_of_estimates(const px_recording_sink *sink, const px_header *header, bool in_groups,
                          px_messages *warnings);

#endif
