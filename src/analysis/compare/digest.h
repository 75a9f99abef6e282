/* A digest is all that a comparison keeps of a profile. It is a table, so that it can come from another
 * machine. */
#ifndef PX_COMPARE_DIGEST_H
#define PX_COMPARE_DIGEST_H

#include "analysis/summary.h"

/* Why its profile could not be read, or NULL. */
const char *px_digest_error(const proffx_table *digest);
/* As much of a summary as pairing, likeness and warnings need. It borrows the digest: do not clear it. */
px_summary px_digest_summary(const proffx_table *digest, const px_rulebook *rules);

#endif
