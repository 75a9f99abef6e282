/* Which rank does each file of samples belong to? Only its name tells. */
#ifndef PX_STACKS_RANKS_H
#define PX_STACKS_RANKS_H

#include "formats/job.h"

/* Fills one rank for each file: the last number in which all their names differ, or 0 for a sole file. Fails
 * if there is no such number, and warns of gaps. */
proffx_status px_rank_files(const px_files *files, uint32_t *ranks, px_messages *warnings,
                            proffx_error *error);

#endif
