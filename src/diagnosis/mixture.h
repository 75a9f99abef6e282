/* The causes of any region, also of one that holds others. */
#ifndef PX_DIAGNOSIS_MIXTURE_H
#define PX_DIAGNOSIS_MIXTURE_H

#include "diagnosis/causes.h"

/* px_find_causes, less the causes that only the blend of the region's parts has. */
proffx_status px_explain_region(const px_playbook *book, const px_summary *summary,
                                const px_diagnosis *diagnosis, px_causes *out, proffx_error *error);

#endif
