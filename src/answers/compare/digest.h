/* A digest is all that a comparison keeps of a profile. It is a table, so that it can come from another
 * machine. */
#ifndef PX_ANSWERS_COMPARE_DIGEST_H
#define PX_ANSWERS_COMPARE_DIGEST_H

#include "catalog/playbook.h"
#include "summary/summary.h"

/* What all digests of a comparison share; threads only read it. Zero it first, and clear it in any case. */
typedef struct px_digesting {
    px_rulebook rules;
    px_playbook book;
    px_strings likeness, figures;
    const proffx_options *options;
    const proffx_query *query;
    bool keep_going;
} px_digesting;

/* Borrows the options and the query, which may be NULL. */
proffx_status px_digesting_init(px_digesting *shared, const proffx_options *options,
                                const proffx_query *query, unsigned flags, proffx_error *error);
void px_digesting_clear(px_digesting *shared);
/* As proffx_compare_digest. */
proffx_status px_digest(const px_digesting *shared, const char *path, const char *task, proffx_table **table,
                        proffx_error *error);
/* The same, of one that is open. */
proffx_status px_digest_profile(const px_digesting *shared, const proffx_profile *profile, const char *task,
                                proffx_table **table, proffx_error *error);

/* Why its profile could not be read, or NULL. */
const char *px_digest_error(const proffx_table *digest);
/* As much of a summary as pairing, likeness and warnings need. It borrows the digest: do not clear it. */
px_summary px_digest_summary(const proffx_table *digest, const px_rulebook *rules);

#endif
