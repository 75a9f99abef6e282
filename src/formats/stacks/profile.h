/* What the formats of raw samples share: from their files, one for each rank, to a profile. */
#ifndef PX_STACKS_PROFILE_H
#define PX_STACKS_PROFILE_H

#include "formats/job.h"
#include "formats/stacks/tally.h"

/* What a format's reader is given for one file. */
typedef struct px_stacks_input {
    px_lines lines; /* not yet open; closed by the caller */
    const px_source *source;
    uint32_t file;
    px_stacks_tally *tally;
    uint32_t *stack; /* room for PX_MAX_CALL_DEPTH + 1 names */
    px_messages *warnings;
    proffx_error *error;
} px_stacks_input;

typedef proffx_status (*px_stacks_reader)(px_stacks_input *input);

/* A format's scan. */
proffx_status px_scan_stacks(px_job *job, const px_files *files, px_sampler sampler, px_stacks_reader read,
                             proffx_error *error);

/* For readers. These fail at the last line taken. */
proffx_status px_stacks_count(px_stacks_input *input, const px_sample *sample, uint32_t *track);
proffx_status px_stacks_refuse_depth(px_stacks_input *input);

#endif
