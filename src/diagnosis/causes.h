/* Why a region is slow: the playbook's rules applied to it, and the causes ranked by the time at stake.
 *
 * Gather the summary with the playbook's `figures`, call px_diagnose, then px_find_causes. */
#ifndef PX_DIAGNOSIS_CAUSES_H
#define PX_DIAGNOSIS_CAUSES_H

#include "catalog/playbook.h"
#include "diagnosis/diagnosis.h"

typedef enum px_presence {
    PX_UNEXAMINED, /* the files cannot tell */
    PX_REFUTED,    /* its signs are not there */
    PX_FAINT,      /* they are, but little time is at stake, or a ceiling comes first */
    PX_PRESENT
} px_presence;

typedef struct px_found {
    const px_advice_rule *rule;
    double at_stake;  /* percent of the region's time; NaN if the figures cannot tell */
    bool provisional; /* the stake is what other causes leave, and one of those was not examined */
} px_found;

/* Borrows from the playbook and the summary, and owns nothing. */
typedef struct px_causes {
    px_found ranked[PX_MOST_CAUSES]; /* those that are PRESENT, the weightiest first */
    size_t count;
    px_presence presence[PX_MOST_CAUSES]; /* for each of the playbook's causes */
    double at_stake[PX_MOST_CAUSES];      /* likewise: the most that a rule which holds gives it, or NaN */
    double gross[PX_MOST_CAUSES];         /* the same before other causes claim their part of its symptom */
    uint32_t wanted[PX_MOST_CAUSES];      /* of an UNEXAMINED one: the standard runs that would tell */
    px_facts facts;                       /* what the rules saw, terms included */
    char parts[640];                      /* the fact of that name, for a mixture */
} px_causes;

void px_find_causes(const px_playbook *book, const px_summary *summary, const px_diagnosis *diagnosis,
                    px_causes *out);
/* The name of the weightiest, or NULL. */
const char *px_first_cause(const px_causes *causes);

#endif
