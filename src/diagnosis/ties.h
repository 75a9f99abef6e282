/* Whether another measurement of the same program might put another cause first. */
#ifndef PX_DIAGNOSIS_TIES_H
#define PX_DIAGNOSIS_TIES_H

#include "diagnosis/causes.h"

/* That cause, or NULL. */
const px_cause *px_rival_of(const px_playbook *book, const px_summary *summary, const px_diagnosis *diagnosis,
                            const px_causes *causes);

#endif
