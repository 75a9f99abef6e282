/* A process's own times, which are read only where the file has no counters. */
#ifndef PX_FAPP_TIMES_H
#define PX_FAPP_TIMES_H

#include "formats/xml/fapp_reader.h"

extern const px_element px_fapp_timed_process_elements[];

proffx_status px_fapp_start_timed_process(px_walk *walk, const char **attributes);
proffx_status px_fapp_end_timed_process(px_walk *walk);

#endif
