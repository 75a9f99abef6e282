#ifndef PX_ANSWERS_REPORT_CHART_HEAT_H
#define PX_ANSWERS_REPORT_CHART_HEAT_H

#include "summary/summary.h"

/* The threads' work by band of ranks and of threads. False when out of memory. */
bool px_add_heat(proffx_table *part, const px_summary *summary, size_t region);

#endif
