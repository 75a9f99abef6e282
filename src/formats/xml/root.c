#include "formats/xml/root.h"

#include "formats/xml/walk.h"

typedef struct search {
    const px_format *const *formats;
    const px_format *found;
} search;

bool px_starts_like_xml(const unsigned char *start, size_t size) {
    static const char blanks_and_marks[] = " \t\r\n\xef\xbb\xbf\xfe\xff";
    size_t at = 0;
    while (at < size && memchr(blanks_and_marks, start[at], sizeof blanks_and_marks))
        at++;
    /* Without a byte-order mark, only a '<' at the very start shows UTF-16. */
    return at < size && start[at] == '<' && (at < 2 || !memchr(start, 0, 2));
}

static proffx_status on_root(void *context, px_xml *xml, const char *name, const char **attributes,
                             proffx_error *error) {
    search *state = context;
    px_field type = px_walk_attribute(attributes, "type");
    for (const px_format *const *format = state->formats; *format; format++)
        if ((*format)->xml_type && strcmp(name, "profile") == 0 && px_field_is(type, (*format)->xml_type))
            state->found = *format;
    if (!state->found)
        return px_xml_fail(
            xml, error, PROFFX_ERROR_NO_PROFILE,
            "not profiler output: this XML starts with <%.60s>, and that of fapppx -txml or fipppx "
            "-txml with a <profile> of the type 'fapp' or 'fipp'",
            name);
    px_xml_stop(xml);
    return PROFFX_OK;
}

proffx_status px_identify_xml(const px_format *const *formats, const px_source *source,
                              const px_format **format, proffx_error *error) {
    search state = {formats, NULL};
    proffx_error cause = {0};
    proffx_status status = px_walk_source(source, "Copy the file again, or write it again with -txml", NULL,
                                          &(px_xml_handlers){on_root, NULL}, &state, &cause);
    *format = state.found;
    /* Until its root is seen, it may be any page or drawing that lies in a job's folder. */
    if (status == PROFFX_ERROR_INPUT || status == PROFFX_ERROR_LIMIT)
        status = PROFFX_ERROR_NO_PROFILE;
    return status == PROFFX_OK ? status : px_fail(error, status, "%s", cause.message);
}
