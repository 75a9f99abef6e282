/* The time and the energy of a job, whichever of its regions were selected. */
#ifndef PX_ANSWERS_REPORT_TOTALS_H
#define PX_ANSWERS_REPORT_TOTALS_H

#include "summary/summary.h"

/* Those of `all`; without it, of the regions that lie in no other. `chosen` says that the user named regions
 * or threads. */
void px_add_totals(proffx_table *report, const px_summary *summary, bool chosen);

#endif
