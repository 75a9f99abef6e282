/* XML as a stream of elements, from any source of bytes. Nothing but those bytes is ever read, and a DTD,
 * where entities would be declared, is refused. */
#ifndef PX_XML_H
#define PX_XML_H

#include "base/error.h"
#include "io/field.h"

/* The limits that the docs state: elements within each other; different names of elements and attributes; and
 * the bytes of one tag, comment or value, and of those names together. */
enum { PX_MAX_XML_DEPTH = 256, PX_MAX_XML_NAMES = 10000, PX_MAX_XML_TOKEN = 1 << 20 };

typedef struct px_xml px_xml;

typedef struct px_xml_input {
    const char *file;   /* for messages */
    const char *member; /* of the archive `file`, for messages; or NULL */
    const char *advice; /* a sentence on how to get a whole file in place of a damaged one; or NULL */
    bool utf16;         /* whatever the declaration says */
    /* `*got` is 0 only at the end. */
    proffx_status (*read)(void *source, char *out, size_t size, size_t *got, proffx_error *error);
    void *source;
} px_xml_input;

/* A failure ends the reading, and no handler is called after it. All text is UTF-8 and lasts for the call.
 * Names keep their prefixes. */
typedef struct px_xml_handlers {
    /* `attributes` holds names and values in turn, and ends in NULL. */
    proffx_status (*start)(void *context, px_xml *xml, const char *name, const char **attributes,
                           proffx_error *error);
    /* `text` ends in NUL, and is empty unless px_xml_keep_text was called for this element. May be NULL. */
    proffx_status (*end)(void *context, px_xml *xml, const char *name, px_field text, proffx_error *error);
} px_xml_handlers;

/* Reads to the end, or to px_xml_stop. XML that is cut or malformed fails with its line and column. */
proffx_status px_xml_read(const px_xml_input *input, const px_xml_handlers *handlers, void *context,
                          proffx_error *error);

/* For `start`: passes over all that the element holds, and over its end. */
void px_xml_skip(px_xml *xml);
/* For `start`: `end` gets the element's own text, untrimmed. Elements within it are passed over. */
void px_xml_keep_text(px_xml *xml);
/* Ends the reading with success, and leaves the rest unchecked. */
void px_xml_stop(px_xml *xml);
/* Of the current element: 1 for the root. */
unsigned px_xml_depth(const px_xml *xml);
uint64_t px_xml_line(const px_xml *xml);

void px_xml_set_error(const px_xml *xml, proffx_error *error, proffx_status code, const char *format, ...)
    PX_PRINTF(4, 5);
/* Fails with the file, member, line and column of the current tag. */
#define px_xml_fail(xml, error, code, ...) (px_xml_set_error(xml, error, code, __VA_ARGS__), code)

/* NULL if absent. */
static inline const char *px_xml_attribute(const char **attributes, const char *name) {
    while (*attributes && strcmp(*attributes, name) != 0)
        attributes += 2;
    return *attributes ? attributes[1] : NULL;
}

/* "c" of "x:c". */
static inline const char *px_xml_local_name(const char *name) {
    const char *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

/* Without the blanks and line ends around it. */
px_field px_xml_trimmed(px_field text);

#endif
