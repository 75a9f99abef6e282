/* What to try against a cause, in the order of the evidence. */
#ifndef PX_DIAGNOSIS_TECHNIQUES_H
#define PX_DIAGNOSIS_TECHNIQUES_H

#include "diagnosis/advising.h"

/* First those that answer an obstacle in the listings, then those with a clue that holds, then the rest. */
void px_add_techniques(const px_advising *about, px_found found, proffx_table *part);

#endif
