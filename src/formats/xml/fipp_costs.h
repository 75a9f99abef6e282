/* The item `cost` of fipp's XML: procedures, loops and lines. */
#ifndef PX_FIPP_COSTS_H
#define PX_FIPP_COSTS_H

#include "formats/xml/fipp_reader.h"

extern const px_element px_fipp_cost_elements[];

proffx_status px_fipp_start_costs(px_walk *walk, const char **attributes);
proffx_status px_fipp_end_costs(px_walk *walk);
/* Adds the tables of the processes and of the application. False when out of memory. */
bool px_fipp_add_up_costs(px_costs *costs);

#endif
