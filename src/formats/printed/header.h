/* The header of a text report, and the box of warnings that can follow it. */
#ifndef PX_PRINTED_HEADER_H
#define PX_PRINTED_HEADER_H

#include "formats/printed/reader.h"

/* Reads from the title to the rule that opens the first section. */
proffx_status px_printed_read_header(px_printed_reader *reader);

#endif
