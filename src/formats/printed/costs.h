/* The tables of samples by procedure, loop and line. */
#ifndef PX_PRINTED_COSTS_H
#define PX_PRINTED_COSTS_H

#include "formats/printed/reader.h"

proffx_status px_costs_heading(px_printed_reader *reader, const char *upper, const char *lower);
proffx_status px_costs_row(px_printed_reader *reader, const char *line);
proffx_status px_costs_close(px_printed_reader *reader);

#endif
