/* What has been concluded about one region, and the same as figures for the rules. */
#ifndef PX_DIAGNOSIS_DIAGNOSIS_H
#define PX_DIAGNOSIS_DIAGNOSIS_H

#include "diagnosis/accounting.h"
#include "diagnosis/rank_balance.h"
#include "diagnosis/rules.h"
#include "diagnosis/thread_balance.h"
#include "diagnosis/time_split.h"

typedef struct px_diagnosis {
    size_t region;
    px_accounting accounting;
    px_time_split split;
    px_rank_balance ranks;
    px_thread_balance threads;
    px_thread_balance awaited_threads; /* of the lopsided rank, if there is one */
    double work_balance;
    bool sampled_slower; /* the rank with most samples of work does no more flop */
} px_diagnosis;

/* The summary must still have its ranks. Without threads, their balance is unknown. `outliers` may be NULL.
 */
proffx_status px_diagnose(const px_summary *summary, size_t region, px_diagnosis *out, proffx_table *outliers,
                          proffx_error *error);
/* The facts borrow from the summary. */
void px_state_facts(const px_summary *summary, const px_diagnosis *diagnosis, px_facts *facts);

#endif
