/* From a tally to the call graphs and cost tables that fipp would have printed. */
#ifndef PX_STACKS_TABLES_H
#define PX_STACKS_TABLES_H

#include "formats/stacks/tally.h"

/* A track that is part of the profile. The thread is PX_NONE if the file does not tell threads apart. */
typedef struct px_member {
    px_scope scope;
    const px_track *track;
} px_member;

/* The members are sorted by scope, and every weight of theirs is a multiple of `unit`, which is one cost. The
 * samples have taken over the tally's names. False when out of memory. */
bool px_make_tables(px_samples *samples, const px_stacks_tally *tally, const px_member *members, size_t count,
                    uint64_t unit);

#endif
