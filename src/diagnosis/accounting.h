/* A region's cycle accounting, made so that a disturbed run does not decide the verdict. */
#ifndef PX_DIAGNOSIS_ACCOUNTING_H
#define PX_DIAGNOSIS_ACCOUNTING_H

#include "diagnosis/buckets.h"

/* The finest set of buckets that the runs give in full, or else what there is of the fine one. */
const px_metrics *px_best_buckets(const px_summary *summary);
void px_account(const px_summary *summary, size_t row, const px_metrics *buckets, px_accounting *out);
/* A group's name, or "unknown". */
const char *px_bound(const px_summary *summary, const px_accounting *accounting);

#endif
