#ifndef PX_ANSWERS_COMPARE_COMPARE_H
#define PX_ANSWERS_COMPARE_COMPARE_H

#include "proffx.h"

/* As proffx_compare, of profiles that are open: one for each row of `list`, from proffx_compare_list. */
proffx_status px_compare_profiles(const proffx_table *list, const proffx_profile *const *profiles,
                                  const proffx_query *query, proffx_table **table, proffx_error *error);

#endif
