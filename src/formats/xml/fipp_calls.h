/* The item `call` of fipp's XML: a thread's call graph. */
#ifndef PX_FIPP_CALLS_H
#define PX_FIPP_CALLS_H

#include "formats/xml/fipp_reader.h"

extern const px_element px_fipp_call_elements[];

#endif
