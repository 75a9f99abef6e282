#ifndef PX_A64FX_FORMAT_H
#define PX_A64FX_FORMAT_H

#include "formats/format.h"

/* The one format whose records describe themselves, and so can be shown as they stand. */
extern const px_format px_format_a64fx;

#endif
