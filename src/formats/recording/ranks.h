/* Which files of a recording make its run, and which process each is. */
#ifndef PX_RECORDING_RANKS_H
#define PX_RECORDING_RANKS_H

#include "formats/recording/file.h"

/* Sorts the files and gives each its `process`. Adds their warnings to `warnings`, and says there who died,
 * is lacking or is left out. Fails if the files do not belong together or hold no row. */
proffx_status px_recording_choose(px_recording_file *files, size_t count, px_messages *warnings,
                                  proffx_error *error);

#endif
