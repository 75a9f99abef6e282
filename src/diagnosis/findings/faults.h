#ifndef PX_DIAGNOSIS_FINDINGS_FAULTS_H
#define PX_DIAGNOSIS_FINDINGS_FAULTS_H

#include "summary/summary.h"

/* Fills an empty table with the findings. The summary has thread shares, and the figures that the rules'
 * findings name. */
void px_find_faults(const px_summary *summary, const px_rulebook *rules, proffx_table *findings);

#endif
