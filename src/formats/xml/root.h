/* Tells XML formats apart by their root element, which comments can push far from the start. */
#ifndef PX_XML_ROOT_H
#define PX_XML_ROOT_H

#include "formats/format.h"

/* True if the first character but blanks is '<', in UTF-8 or UTF-16. */
bool px_starts_like_xml(const unsigned char *start, size_t size);
/* Gives PROFFX_ERROR_NO_PROFILE, with the reason, if no format has that root or there is none to be read. */
proffx_status px_identify_xml(const px_format *const *formats, const px_source *source,
                              const px_format **format, proffx_error *error);

#endif
