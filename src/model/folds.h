/* Turns what the builders of a file have folded into the packed counts of its rows. */
#ifndef PX_FOLDS_H
#define PX_FOLDS_H

#include "model/lanes.h"

typedef struct px_folding {
    px_builder *builders; /* their counts are spent */
    size_t builder_count;
    uint32_t *const *rank_of; /* for each builder and group its place in `ranks`; PX_NONE for a whole job */
    const px_rank_rows *ranks;
    px_rows *rows; /* with the counts of its rows and folds */
} px_folding;

proffx_status px_pack_folds(const px_folding *folding, unsigned jobs, proffx_error *error);
/* True if `like` is folded, and has the same regions, ranks and threads. */
bool px_folds_alike(const px_folding *folding, const px_rows *like);

#endif
