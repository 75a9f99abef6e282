#ifndef PX_FORMATS_LIST_H
#define PX_FORMATS_LIST_H

#include "formats/format.h"

/* The formats that can be read, in the order in which they are tried. Ends in NULL. */
extern const px_format *const px_formats[];

#endif
