/* The encodings that XML may declare and expat does not know, such as Shift_JIS, through iconv. */
#ifndef PX_XML_ENCODING_H
#define PX_XML_ENCODING_H

#include <expat.h>

/* An XML_UnknownEncodingHandler. */
int px_xml_describe_encoding(void *unused, const XML_Char *name, XML_Encoding *encoding);

#endif
