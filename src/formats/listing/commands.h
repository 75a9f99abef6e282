/* The commands that a build's output shows, with their options. */
#ifndef PX_LISTING_COMMANDS_H
#define PX_LISTING_COMMANDS_H

#include "model/compiled.h"

/* Adds options as a unit holds them. */
void px_add_options(px_buffer *options, const char *text);
/* Notes the line for each source file that it names, if it asks GCC or LLVM for remarks on loops. */
void px_read_command(px_compiled *compiled, const char *line, uint32_t log, uint64_t number);
/* Gives the unit the latest command for its file, unless it has one. */
void px_bind_command(const px_compiled *compiled, px_unit *unit);

#endif
