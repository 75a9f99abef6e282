/* Walks a profiler's XML along a static tree of the elements that are known, and passes over all others. An
 * element is known by its parent, since names such as `time` and `call_count` recur. */
#ifndef PX_WALK_H
#define PX_WALK_H

#include "formats/format.h"
#include "io/xml.h"

typedef struct px_walk px_walk;

typedef enum px_occurrence { PX_AT_MOST_ONCE, PX_ONCE, PX_ANY_NUMBER } px_occurrence;

/* It needs a name. The rest may be 0. */
typedef struct px_element {
    const char *name;
    px_occurrence occurs;
    const struct px_element *children; /* at most 32, and then one without a name */
    proffx_status (*start)(px_walk *walk, const char **attributes);
    proffx_status (*end)(px_walk *walk);
    proffx_status (*value)(px_walk *walk, px_field text); /* for an element without children; trimmed */
    size_t which;                                         /* for elements that share a function */
    const char *unit;                                     /* any other is refused */
} px_element;

/* The first member of a reader's state, so that the elements' functions can get from one to the other. */
struct px_walk {
    const px_source *source;
    const char *advice;
    px_progress *progress; /* may be NULL */
    proffx_error *error;

    px_xml *xml;
    const px_element *element; /* the one at hand */
    uint32_t spawn, process, thread;
    struct px_open_element {
        const px_element *element;
        uint32_t seen; /* a bit for each of its children */
    } open[PX_MAX_XML_DEPTH + 1];
};

/* The caller has set the first four members. `root` is the element `profile`. */
proffx_status px_walk_file(px_walk *walk, const px_element *root);
/* Any XML from a source, after gunzip. */
proffx_status px_walk_source(const px_source *source, const char *advice, px_progress *progress,
                             const px_xml_handlers *handlers, void *context, proffx_error *error);

#define px_walk_fail(walk, ...) px_xml_fail((walk)->xml, (walk)->error, PROFFX_ERROR_INPUT, __VA_ARGS__)
#define px_walk_limit(walk, ...) px_xml_fail((walk)->xml, (walk)->error, PROFFX_ERROR_LIMIT, __VA_ARGS__)

/* Trimmed; empty if absent. */
px_field px_walk_attribute(const char **attributes, const char *name);
/* True for "-", "--" and nothing. */
bool px_walk_is_missing(px_field text);

/* Each fails with the place, the element and the cause. */
proffx_status px_walk_needed(px_walk *walk, const char **attributes, const char *name, px_field *text);
proffx_status px_walk_count(px_walk *walk, px_field text, uint64_t most, uint64_t *count);
/* From 0; NaN if it is missing. */
proffx_status px_walk_real(px_walk *walk, px_field text, double *real);
/* An attribute up to PX_MAX_ID; PX_NONE if it is missing. */
proffx_status px_walk_number(px_walk *walk, const char **attributes, const char *name, uint32_t *number);

/* For `start`: each reads the attribute `id` into the walk. */
proffx_status px_walk_spawn(px_walk *walk, const char **attributes);
proffx_status px_walk_process(px_walk *walk, const char **attributes);
proffx_status px_walk_thread(px_walk *walk, const char **attributes);

#endif
