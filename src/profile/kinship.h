/* Whether runs of one size are of one build and experiment. A rebuild followed by a job that died half way
 * leaves a folder with files of both, and nothing in a file names its program. */
#ifndef PX_KINSHIP_H
#define PX_KINSHIP_H

#include "profile/profile.h"

/* `rows` is by run index, with NULL for runs that were not read. */

/* True if the runs that were read differ enough for the others to be worth reading as witnesses. */
bool px_kinship_in_doubt(const proffx_profile *profile, px_rows *const *rows);
/* Leaves `text` empty unless the runs fall into two groups. Otherwise it names both and the evidence, and
 * `older`, which has room for PX_MAX_RUNS, marks the group that was measured first. */
void px_find_unlike_runs(const proffx_profile *profile, px_rows *const *rows, bool *older, px_buffer *text);

#endif
