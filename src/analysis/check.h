#ifndef PX_CHECK_H
#define PX_CHECK_H

#include "analysis/evidence.h"

/* Fills an empty table with the findings. The evidence holds the figures that the rules' findings name. */
proffx_status px_find_faults(const px_evidence *evidence, const px_rulebook *rules, proffx_table *findings,
                             proffx_error *error);

#endif
