/* The tables of times and performance monitor figures. */
#ifndef PX_PRINTED_FIGURES_H
#define PX_PRINTED_FIGURES_H

#include "formats/printed/reader.h"

proffx_status px_figures_heading(px_printed_reader *reader, const char *upper, const char *lower);
proffx_status px_figures_row(px_printed_reader *reader, const char *line);
proffx_status px_figures_close(px_printed_reader *reader);
proffx_status px_figures_region(px_printed_reader *reader, px_field name, int64_t number, uint32_t *region);
/* "name number". The region of a spawned process is PX_NONE. */
proffx_status px_figures_read_region(px_printed_reader *reader, const char *text, uint32_t *region);

#endif
