/* What to try, from the rules. */
#ifndef PX_ADVICE_H
#define PX_ADVICE_H

#include "analysis/accounting.h"
#include "analysis/rank_balance.h"
#include "analysis/thread_balance.h"

/* What a report has concluded about one region. */
typedef struct px_diagnosis {
    size_t region;
    px_accounting accounting;
    px_rank_balance ranks;
    px_thread_balance threads;
    double work_balance;
} px_diagnosis;

void px_add_advice(proffx_table *advice, const px_summary *summary, const px_rule_list *rules,
                   const px_diagnosis *diagnosis);

#endif
