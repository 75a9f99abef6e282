/* Figures that follow from a finished report and that only its renderers show. Each function adds unpublished
 * parts, and like the other table builders leaves a lack of memory to px_table_finish. */
#ifndef PX_DIAGNOSIS_SHOWN_H
#define PX_DIAGNOSIS_SHOWN_H

#include "proffx.h"

/* The report has its part `accounting`. */
void px_add_verdicts(proffx_table *report);
/* It has its verdicts too. */
void px_add_roofline(proffx_table *report);

#endif
