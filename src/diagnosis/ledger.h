/* Explains each moment of a region's time once.
 *
 * The cycles in which threads work lie in the playbook's pools, such as the wait for memory. A rule takes
 * either from some pools, or from the time as a whole; then the pools shrink to fit what is left. With 40 %
 * lost to an uneven rank, a loop that waits for memory in half of its cycles explains 30 % by that. */
#ifndef PX_DIAGNOSIS_LEDGER_H
#define PX_DIAGNOSIS_LEDGER_H

#include "diagnosis/rules.h"

typedef struct px_ledger {
    const px_terms *pools;
    double time;                   /* the percentage that is not yet explained */
    double scale;                  /* from percent of the cycles to percent of the time */
    double claimed;                /* the cycles that rules took */
    double left[PX_MOST_POOLS];    /* in percent of the cycles */
    double doubted[PX_MOST_POOLS]; /* set aside for rules that wait for a run */
    px_known known;                /* NaN without a cycle accounting */
} px_ledger;

/* `counted` is the part of the time that has cycles. */
px_ledger px_ledger_open(const px_terms *pools, const px_facts *facts, double counted);
/* The rule's stake. States the pools, `left` and `claimed` as facts on the way. */
px_known px_ledger_quote(const px_ledger *ledger, const px_advice_rule *rule, px_facts *facts);
/* The percentage of the time that the rule gets of its `stake`, which is of the cycles if it has pools. */
double px_ledger_take(px_ledger *ledger, const px_advice_rule *rule, double stake);
/* Keeps the rule's pools from all later ones. */
void px_ledger_set_aside(px_ledger *ledger, const px_advice_rule *rule);
/* The percentage of the time that was set aside, in the rule's pools or, for NULL, in all. */
double px_ledger_doubt(const px_ledger *ledger, const px_advice_rule *rule);

#endif
