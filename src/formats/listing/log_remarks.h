/* A log's messages become its units' remarks. */
#ifndef PX_LISTING_LOG_REMARKS_H
#define PX_LISTING_LOG_REMARKS_H

#include "formats/listing/log_units.h"
#include "formats/listing/messages.h"

void px_log_add(px_log *log, const px_compiler_message *message);
/* Returns whether the line was a message, or a part of one. */
bool px_log_take_message(px_log *log, const char *line, uint64_t number);
/* At the log's end, for each of its units. */
void px_log_finish_remarks(const px_log *log, uint32_t index);

#endif
