#ifndef PX_DIAGNOSIS_FINDINGS_VALUES_H
#define PX_DIAGNOSIS_FINDINGS_VALUES_H

#include "diagnosis/findings/findings.h"

/* Finds the figures of a region that are impossible, missing or distorted, and applies the rules. */
void px_check_values(const px_checker *state, const px_rule_list *rules);

#endif
