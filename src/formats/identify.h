/* Tells a file's format by its content. */
#ifndef PX_IDENTIFY_H
#define PX_IDENTIFY_H

#include "formats/format.h"

/* `formats` ends in NULL. Notes in the source how it is to be read, and takes in the rest of a pipe. Gives
 * PROFFX_ERROR_NO_PROFILE, with the reason, for a file of none of the formats. */
proffx_status px_format_identify(const px_format *const *formats, px_source *source, const px_format **format,
                                 proffx_error *error);

#endif
