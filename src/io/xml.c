#include "io/xml.h"

#include "base/buffer.h"
#include "base/strings.h"
#include "io/xml_encoding.h"

#include <expat.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { CHUNK = 64 << 10 };

struct px_xml {
    XML_Parser parser;
    const px_xml_input *input;
    px_xml_handlers handlers;
    void *context;
    proffx_error *error;
    proffx_status status;
    bool stopped, keeps_text;
    unsigned depth;
    unsigned deaf_below; /* the depth of the element whose children are passed over, or 0 */
    px_buffer text;
    px_strings names; /* of elements and attributes */
    size_t name_bytes;
};

void px_xml_set_error(const px_xml *xml, proffx_error *error, proffx_status code, const char *format, ...) {
    char cause[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    const px_xml_input *input = xml->input;
    uint64_t column = XML_GetCurrentColumnNumber(xml->parser) + 1;
    if (input->member)
        px_error_set(error, code, input->file, 0, "%s, line %" PRIu64 ", column %" PRIu64 ": %s",
                     input->member, px_xml_line(xml), column, cause);
    else
        px_error_set(error, code, input->file, px_xml_line(xml), "column %" PRIu64 ": %s", column, cause);
}

void px_xml_stop(px_xml *xml) {
    xml->stopped = true;
    /* expat may still report the rest of the tag. */
    XML_SetElementHandler(xml->parser, NULL, NULL);
    XML_StopParser(xml->parser, XML_FALSE);
}

static void settle(px_xml *xml, proffx_status status) {
    if (status == PROFFX_OK)
        return;
    xml->status = status;
    px_xml_stop(xml);
}

static void on_text(void *data, const char *text, int length) {
    px_xml *xml = data;
    if (xml->depth != xml->deaf_below || xml->stopped)
        return;
    px_buffer_add(&xml->text, text, (size_t)length);
    if (xml->text.failed)
        settle(xml, px_no_memory(xml->error));
    else if (xml->text.length > PX_MAX_XML_TOKEN)
        settle(xml,
               px_xml_fail(xml, xml->error, PROFFX_ERROR_LIMIT, "a value is longer than the limit of 1 MiB"));
}

void px_xml_skip(px_xml *xml) {
    xml->deaf_below = xml->depth;
}

void px_xml_keep_text(px_xml *xml) {
    px_xml_skip(xml);
    xml->keeps_text = true;
    xml->text.length = 0;
    XML_SetCharacterDataHandler(xml->parser, on_text);
}

/* expat keeps every name to the end, even of elements that are passed over, and grows slow with millions. */
static proffx_status note_name(px_xml *xml, const char *name) {
    size_t known = xml->names.count, length = strlen(name);
    if (px_strings_add(&xml->names, name, length) == PX_NONE)
        return px_no_memory(xml->error);
    xml->name_bytes += xml->names.count > known ? length : 0;
    if (xml->names.count <= PX_MAX_XML_NAMES && xml->name_bytes <= PX_MAX_XML_TOKEN)
        return PROFFX_OK;
    return px_xml_fail(
        xml, xml->error, PROFFX_ERROR_LIMIT,
        "the different names of elements and attributes pass the limit of %d names or 1 MiB. A profile "
        "has far fewer: use the file as the profiler or the spreadsheet wrote it",
        PX_MAX_XML_NAMES);
}

static proffx_status start_element(px_xml *xml, const char *name, const char **attributes) {
    if (++xml->depth > PX_MAX_XML_DEPTH)
        return px_xml_fail(xml, xml->error, PROFFX_ERROR_LIMIT,
                           "elements are nested deeper than the limit of %d", PX_MAX_XML_DEPTH);
    PX_TRY(note_name(xml, name));
    for (const char **each = attributes; *each; each += 2)
        PX_TRY(note_name(xml, *each));
    return xml->deaf_below ? PROFFX_OK : xml->handlers.start(xml->context, xml, name, attributes, xml->error);
}

static void on_start(void *data, const char *name, const char **attributes) {
    settle(data, start_element(data, name, attributes));
}

static px_field take_text(px_xml *xml) {
    xml->keeps_text = false;
    XML_SetCharacterDataHandler(xml->parser, NULL);
    return (px_field){px_buffer_text(&xml->text), xml->text.length};
}

static void on_end(void *data, const char *name) {
    px_xml *xml = data;
    bool heard = !xml->deaf_below;
    px_field text = {"", 0};
    if (xml->depth == xml->deaf_below) {
        xml->deaf_below = 0;
        heard = xml->keeps_text;
        if (heard)
            text = take_text(xml);
    }
    if (heard && xml->handlers.end)
        settle(xml, xml->handlers.end(xml->context, xml, name, text, xml->error));
    xml->depth--;
}

/* With an outer DTD, which is never read, expat would drop the entities that it does not know. */
static void on_doctype(void *data, const char *name, const char *system_id, const char *public_id,
                       int inner) {
    px_xml *xml = data;
    (void)name;
    if (inner || system_id || public_id)
        settle(xml, px_xml_fail(xml, xml->error, PROFFX_ERROR_INPUT,
                                "entity declarations, and a DOCTYPE that could hold them, are refused; "
                                "remove the DOCTYPE"));
}

static proffx_status explain(const px_xml *xml, bool at_end) {
    enum XML_Error code = XML_GetErrorCode(xml->parser);
    const char *advice = xml->input->advice;
    if (code == XML_ERROR_NO_MEMORY)
        return px_no_memory(xml->error);
    if (code == XML_ERROR_UNKNOWN_ENCODING)
        return px_xml_fail(xml, xml->error, PROFFX_ERROR_INPUT,
                           "the encoding that the XML declares cannot be read here; save the file as UTF-8");
    bool cut = at_end && (code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN ||
                          code == XML_ERROR_PARTIAL_CHAR || code == XML_ERROR_UNCLOSED_CDATA_SECTION);
    return px_xml_fail(xml, xml->error, PROFFX_ERROR_INPUT, "the XML is %s%s%s%s",
                       cut ? "cut short" : "damaged: ", cut ? "" : XML_ErrorString(code), advice ? ". " : "",
                       advice ? advice : "");
}

/* expat holds an unfinished tag or comment whole, and scans it again with each chunk. */
static proffx_status check_backlog(const px_xml *xml, uint64_t fed, uint64_t *parsed) {
    XML_Index index = XML_GetCurrentByteIndex(xml->parser);
    *parsed = index < 0 ? *parsed : (uint64_t)index;
    if (fed - *parsed > PX_MAX_XML_TOKEN)
        return px_xml_fail(xml, xml->error, PROFFX_ERROR_LIMIT,
                           "a tag or comment is longer than the limit of 1 MiB");
    return PROFFX_OK;
}

static proffx_status feed(px_xml *xml) {
    size_t got = CHUNK;
    for (uint64_t fed = 0, parsed = 0; got; fed += got) {
        PX_TRY(check_backlog(xml, fed, &parsed));
        char *room = XML_GetBuffer(xml->parser, CHUNK);
        if (!room)
            return px_no_memory(xml->error);
        PX_TRY(xml->input->read(xml->input->source, room, CHUNK, &got, xml->error));
        bool sound = XML_ParseBuffer(xml->parser, (int)got, got == 0) == XML_STATUS_OK;
        if (xml->stopped)
            return xml->status;
        if (!sound)
            return explain(xml, got == 0);
    }
    return PROFFX_OK;
}

proffx_status px_xml_read(const px_xml_input *input, const px_xml_handlers *handlers, void *context,
                          proffx_error *error) {
    /* Named here so that expat allocates as the rest of the library does, also where that is wrapped. */
    static const XML_Memory_Handling_Suite memory = {malloc, realloc, free};
    px_xml xml = {.input = input, .handlers = *handlers, .context = context, .error = error};
    xml.parser = XML_ParserCreate_MM(input->utf16 ? "UTF-16" : NULL, &memory, NULL);
    if (!xml.parser)
        return px_no_memory(error);
    XML_SetUserData(xml.parser, &xml);
    XML_SetElementHandler(xml.parser, on_start, on_end);
    XML_SetStartDoctypeDeclHandler(xml.parser, on_doctype);
    XML_SetUnknownEncodingHandler(xml.parser, px_xml_describe_encoding, NULL);
    proffx_status status = feed(&xml);
    XML_ParserFree(xml.parser);
    px_buffer_clear(&xml.text);
    px_strings_clear(&xml.names);
    return status;
}

unsigned px_xml_depth(const px_xml *xml) {
    return xml->depth;
}

uint64_t px_xml_line(const px_xml *xml) {
    return XML_GetCurrentLineNumber(xml->parser);
}

/* XML allows no other character below the blank than the tab and the line ends. */
px_field px_xml_trimmed(px_field text) {
    while (text.length && (unsigned char)text.text[text.length - 1] <= ' ')
        text.length--;
    while (text.length && (unsigned char)*text.text <= ' ')
        text = (px_field){text.text + 1, text.length - 1};
    return text;
}
