/* Why a region is slow: the playbook's rules applied to it, and the causes ranked by the time that they
 * explain.
 *
 * Gather the summary with the playbook's `figures`, call px_diagnose, then px_find_causes. */
#ifndef PX_DIAGNOSIS_CAUSES_H
#define PX_DIAGNOSIS_CAUSES_H

#include "catalog/playbook.h"
#include "diagnosis/diagnosis.h"

typedef enum px_presence {
    PX_UNEXAMINED, /* the files cannot tell */
    PX_REFUTED,    /* its signs are not there */
    PX_FAINT,      /* they are, but they explain little time */
    PX_PRESENT
} px_presence;

typedef struct px_found {
    const px_advice_rule *rule; /* of several for one cause, the weightiest */
    double at_stake; /* the percentage of the time that it explains; NaN if the figures cannot tell */
    double stake;    /* what the rule's formula gave, before others had their part */
    bool undecided;  /* it may be a limit: the counts that would show waste are missing */
} px_found;

/* Borrows from the playbook and the summary, and owns nothing. */
typedef struct px_causes {
    px_found ranked[PX_MOST_CAUSES]; /* those that are PRESENT, the weightiest first */
    size_t count;
    px_presence presence[PX_MOST_CAUSES]; /* for each of the playbook's causes */
    double at_stake[PX_MOST_CAUSES];      /* likewise: what its rules explain together, or NaN */
    double gross[PX_MOST_CAUSES];         /* the most that one of them would, were there no other cause */
    uint32_t wanted[PX_MOST_CAUSES];      /* the standard runs that would tell more of it */
    double doubt;                         /* the percentage of the time that only those runs can explain */
    bool blended;                         /* the region holds others, which had a say */
    px_facts facts;                       /* what the rules saw, terms included */
    char parts[640];                      /* the fact of that name, for a mixture */
} px_causes;

void px_find_causes(const px_playbook *book, const px_summary *summary, const px_diagnosis *diagnosis,
                    px_causes *out);
/* Applies the rules anew to the facts that `causes` has, naming loops' causes from `least` percent. */
void px_apply_rules(const px_playbook *book, const px_summary *summary, const px_diagnosis *diagnosis,
                    double least, px_causes *causes);
px_verdict px_verdict_of(const px_playbook *book, const px_causes *causes);
/* The name of the weightiest, or NULL. */
const char *px_first_cause(const px_causes *causes);

#endif
