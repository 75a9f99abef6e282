/* A build's output, line by line. */
#ifndef PX_LISTING_LOG_H
#define PX_LISTING_LOG_H

#include "formats/listing/log_units.h"

px_log px_log_start(px_compiled *compiled, const char *name, px_judge judge);
/* Takes a terminal's colour codes out. */
void px_strip_colours(char *line);
/* Takes every line that is no source row or block. Returns whether it was a message. */
bool px_log_read(px_log *log, const char *line, uint64_t number);
/* Completes its units, and clears it. */
void px_log_finish(px_log *log);

#endif
