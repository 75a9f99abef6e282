#include "io/xml_encoding.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>

enum { INVALID = -1, INCOMPLETE = -2 };

/* The code point of so many bytes. */
static int decode(iconv_t converter, const char *bytes, size_t size) {
    unsigned char point[4];
    char *in = (char *)bytes, *out = (char *)point;
    size_t room = sizeof point;
    iconv(converter, NULL, NULL, NULL, NULL);
    if (iconv(converter, &in, &size, &out, &room) == (size_t)-1)
        return errno == EINVAL ? INCOMPLETE : INVALID;
    iconv(converter, NULL, NULL, &out, &room);
    return room ? INVALID : point[1] << 16 | point[2] << 8 | point[3];
}

/* Its code point, or the negated size of the characters that start with it. 0xb0 can follow any first byte.
 */
static int describe_byte(iconv_t converter, int byte) {
    const char bytes[] = {(char)byte, '\xb0'};
    int point = decode(converter, bytes, 1);
    return point != INCOMPLETE ? point : decode(converter, bytes, 2) == INCOMPLETE ? -3 : -2;
}

static int decode_next(void *converter, const char *bytes) {
    int point = decode(converter, bytes, (size_t)-describe_byte(converter, (unsigned char)*bytes));
    return point < 0 ? INVALID : point;
}

static void release(void *converter) {
    iconv_close(converter);
}

int px_xml_describe_encoding(void *unused, const XML_Char *name, XML_Encoding *encoding) {
    iconv_t converter = iconv_open("UTF-32BE", name);
    (void)unused;
    if ((intptr_t)converter == -1)
        return XML_STATUS_ERROR;
    *encoding = (XML_Encoding){.data = converter, .convert = decode_next, .release = release};
    for (int byte = 0; byte < 256; byte++)
        encoding->map[byte] = describe_byte(converter, byte);
    return XML_STATUS_OK;
}
