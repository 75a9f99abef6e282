#ifndef PX_DIAGNOSIS_REPAIR_H
#define PX_DIAGNOSIS_REPAIR_H

#include "diagnosis/buckets.h"

/* `out` holds the shares as measured, all of them, and the disturbed runs. Sets its basis. */
void px_repair_accounting(const px_summary *summary, size_t region, px_accounting *out);

#endif
