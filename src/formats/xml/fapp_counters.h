/* The threads of a region in fapp's XML. The first that has counters gives the columns. */
#ifndef PX_FAPP_COUNTERS_H
#define PX_FAPP_COUNTERS_H

#include "formats/xml/fapp_reader.h"

extern const px_element px_fapp_thread_elements[];

/* Gives the header the columns that every run has. */
void px_fapp_fixed_columns(px_header *header);

proffx_status px_fapp_start_process(px_walk *walk, const char **attributes);
proffx_status px_fapp_end_process(px_walk *walk);
proffx_status px_fapp_start_thread(px_walk *walk, const char **attributes);
proffx_status px_fapp_end_thread(px_walk *walk);

#endif
