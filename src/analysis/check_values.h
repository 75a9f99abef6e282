#ifndef PX_CHECK_VALUES_H
#define PX_CHECK_VALUES_H

#include "analysis/findings.h"

/* Finds the figures of a region that are impossible, missing or distorted, and applies the rules. */
void px_check_values(const px_checker *state, const px_rule_list *rules);

#endif
