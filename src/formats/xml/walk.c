#include "formats/xml/walk.h"

#include "base/memory.h"
#include "base/number.h"

#include <math.h>

static const px_element *find_child(const px_element *children, const char *name) {
    while (children->name && (*children->name != *name || strcmp(children->name, name) != 0))
        children++;
    return children->name ? children : NULL;
}

static proffx_status count_child(px_walk *walk, struct px_open_element *parent) {
    uint32_t bit = 1u << (walk->element - parent->element->children);
    if (parent->seen & bit && walk->element->occurs != PX_ANY_NUMBER)
        return px_walk_fail(walk, "a second <%s> in one <%s>. %s", walk->element->name, parent->element->name,
                            walk->advice);
    parent->seen |= bit;
    return PROFFX_OK;
}

static proffx_status check_unit(px_walk *walk, const char **attributes) {
    px_field unit = px_walk_attribute(attributes, "unit");
    const char *known = walk->element->unit;
    bool same = unit.length == strlen(known);
    for (size_t i = 0; same && i < unit.length; i++)
        same = px_lower(unit.text[i]) == px_lower(known[i]);
    if (same || unit.length == 0)
        return PROFFX_OK;
    return px_walk_fail(walk, "<%s> has the unit '%.40s', where proffx knows only '%s'", walk->element->name,
                        unit.text, known);
}

static proffx_status on_start(void *context, px_xml *xml, const char *name, const char **attributes,
                              proffx_error *error) {
    px_walk *walk = context;
    struct px_open_element *parent = &walk->open[px_xml_depth(xml) - 1];
    const px_element *element = find_child(parent->element->children, name);
    (void)error;
    if (element && element->value)
        px_xml_keep_text(xml);
    else if (!element || !element->children)
        px_xml_skip(xml);
    if (!element)
        return PROFFX_OK;
    walk->xml = xml;
    walk->element = element;
    parent[1] = (struct px_open_element){element, 0};
    PX_TRY(count_child(walk, parent));
    if (element->unit)
        PX_TRY(check_unit(walk, attributes));
    return element->start ? element->start(walk, attributes) : PROFFX_OK;
}

static proffx_status on_end(void *context, px_xml *xml, const char *name, px_field text,
                            proffx_error *error) {
    px_walk *walk = context;
    const struct px_open_element *open = &walk->open[px_xml_depth(xml)];
    const px_element *element = walk->element = open->element;
    (void)error;
    if (element->value)
        return element->value(walk, px_xml_trimmed(text));
    for (unsigned i = 0; element->children[i].name; i++)
        if (element->children[i].occurs == PX_ONCE && !(open->seen >> i & 1))
            return px_walk_fail(walk, "<%s> has no <%s>. %s", name, element->children[i].name, walk->advice);
    return element->end ? element->end(walk) : PROFFX_OK;
}

typedef struct reading {
    px_stream stream;
    px_progress *progress;
} reading;

static proffx_status read_bytes(void *source, char *out, size_t size, size_t *got, proffx_error *error) {
    reading *from = source;
    uint64_t before = from->stream.offset;
    PX_TRY(px_stream_read(&from->stream, out, size, got, error));
    px_progress_add(from->progress, from->stream.offset - before);
    return PROFFX_OK;
}

proffx_status px_walk_source(const px_source *source, const char *advice, px_progress *progress,
                             const px_xml_handlers *handlers, void *context, proffx_error *error) {
    reading from = {.progress = progress};
    px_xml_input input = {source->name, NULL, advice, source->encoding != PX_UTF8, read_bytes, &from};
    proffx_status status = px_stream_open(&from.stream, source, 0, UINT64_MAX, error);
    if (status == PROFFX_OK)
        status = px_xml_read(&input, handlers, context, error);
    px_stream_close(&from.stream);
    return status;
}

proffx_status px_walk_file(px_walk *walk, const px_element *root) {
    static const px_xml_handlers handlers = {on_start, on_end};
    const px_element roots[] = {*root, {0}}, document = {.name = "", .children = roots};
    walk->open[0] = (struct px_open_element){&document, 0};
    proffx_status status =
        px_walk_source(walk->source, walk->advice, walk->progress, &handlers, walk, walk->error);
    walk->open[0].element = walk->open[1].element = walk->element = NULL;
    return status;
}

px_field px_walk_attribute(const char **attributes, const char *name) {
    const char *text = px_xml_attribute(attributes, name);
    return text ? px_xml_trimmed((px_field){text, strlen(text)}) : (px_field){"", 0};
}

bool px_walk_is_missing(px_field text) {
    return text.length == 0 || px_field_is(text, "-") || px_field_is(text, "--");
}

proffx_status px_walk_needed(px_walk *walk, const char **attributes, const char *name, px_field *text) {
    *text = px_walk_attribute(attributes, name);
    return text->length ? PROFFX_OK
                        : px_walk_fail(walk, "<%s> has no '%s'. %s", walk->element->name, name, walk->advice);
}

static int shown(px_field text) {
    return (int)PX_MIN(text.length, 40);
}

proffx_status px_walk_count(px_walk *walk, px_field text, uint64_t most, uint64_t *count) {
    const char *why = px_parse_count(text.text, text.length, count);
    if (why)
        return px_walk_fail(walk, "'%.*s' in <%s> %s", shown(text), text.text, walk->element->name, why);
    if (*count > most)
        return px_walk_limit(walk, "%.*s in <%s> is past the limit of %llu", shown(text), text.text,
                             walk->element->name, (unsigned long long)most);
    return PROFFX_OK;
}

proffx_status px_walk_real(px_walk *walk, px_field text, double *real) {
    if (px_parse_real(text.text, text.length, real) && *real >= 0 && isfinite(*real))
        return PROFFX_OK;
    *real = NAN;
    /* printf's spellings of a rate of nothing. */
    if (px_walk_is_missing(text) || px_field_is(text, "nan") || px_field_is(text, "-nan"))
        return PROFFX_OK;
    return px_walk_fail(walk, "'%.*s' in <%s> is not a number from 0 with a decimal point. %s", shown(text),
                        text.text, walk->element->name, walk->advice);
}

static proffx_status read_number(px_walk *walk, px_field text, uint32_t *number) {
    uint64_t count;
    PX_TRY(px_walk_count(walk, text, PX_MAX_ID, &count));
    *number = (uint32_t)count;
    return PROFFX_OK;
}

proffx_status px_walk_number(px_walk *walk, const char **attributes, const char *name, uint32_t *number) {
    px_field text = px_walk_attribute(attributes, name);
    *number = PX_NONE;
    return px_walk_is_missing(text) ? PROFFX_OK : read_number(walk, text, number);
}

static proffx_status read_id(px_walk *walk, const char **attributes, uint32_t *id) {
    px_field text;
    PX_TRY(px_walk_needed(walk, attributes, "id", &text));
    return read_number(walk, text, id);
}

proffx_status px_walk_spawn(px_walk *walk, const char **attributes) {
    return read_id(walk, attributes, &walk->spawn);
}

proffx_status px_walk_process(px_walk *walk, const char **attributes) {
    return read_id(walk, attributes, &walk->process);
}

proffx_status px_walk_thread(px_walk *walk, const char **attributes) {
    return read_id(walk, attributes, &walk->thread);
}
