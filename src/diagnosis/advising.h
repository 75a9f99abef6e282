/* All that the advice on one region draws on. */
#ifndef PX_DIAGNOSIS_ADVISING_H
#define PX_DIAGNOSIS_ADVISING_H

#include "diagnosis/causes.h"
#include "hotspots/answers.h"

typedef struct px_advising {
    const px_playbook *book;
    const px_summary *summary;
    const px_causes *causes;
    size_t region;
    px_audience audience;
    const px_cause *rival; /* of the first cause; may be NULL */
} px_advising;

#endif
