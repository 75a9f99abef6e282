/* What the parts of the reader of fipp's XML share. The file has values for threads only: each part reads
 * them, and at the end adds up those of the processes and of the application. */
#ifndef PX_FIPP_READER_H
#define PX_FIPP_READER_H

#include "base/frames.h"
#include "formats/xml/environment.h"
#include "model/printed_finish.h"

typedef struct px_fipp_reader {
    px_environment environment;
    px_printed *printed;

    /* The thread at hand. Spawned processes count for the application alone, so their scopes are numbered
     * from PX_FIRST_SPAWNED only to keep them apart. */
    px_scope scope;
    px_map spawned, measured; /* the processes that are spawned, and that have a thread with an item */
    px_map items_of;          /* for each thread, a bit for each item that it has had */

    /* fipp_figures.c */
    px_figures *figures;
    size_t figure_count, figure_capacity;
    px_map figures_of;
    px_figures *row;

    /* fipp_costs.c */
    px_cost *cost;
    size_t first_rows[PROFFX_BY_LINE + 1];
    double interval;
    uint64_t sums[PROFFX_BY_LINE + 1];
    bool waits_exceed_cost;

    /* fipp_calls.c */
    px_frame *stackless;
    size_t stackless_count, stackless_capacity, first_frame;
    struct px_open_frame {
        bool stackless;
        size_t index;
    } frames[PX_MAX_XML_DEPTH];
    size_t depth;
    uint64_t graph_cost;
} px_fipp_reader;

#define PX_FIRST_SPAWNED ((uint32_t)PX_MAX_ID + 1)

static inline px_fipp_reader *px_fipp_of(px_walk *walk) {
    return (px_fipp_reader *)walk;
}

static inline bool px_fipp_is_spawned(px_scope scope) {
    return scope.process >= PX_FIRST_SPAWNED && scope.process != PX_NONE;
}

/* Whether a process that has only this thread is the same as that thread, which the model then infers. */
static inline bool px_fipp_is_implied(const px_printed *printed, px_scope thread) {
    return !printed->threaded && thread.thread == 0;
}

static inline proffx_status px_fipp_name(px_walk *walk, px_field text, uint32_t *name) {
    *name = px_strings_add(&px_fipp_of(walk)->printed->samples.names, text.text, text.length);
    return *name != PX_NONE ? PROFFX_OK : px_no_memory(walk->error);
}

/* The attribute `func`, which can be blank. */
static inline proffx_status px_fipp_procedure(px_walk *walk, const char **attributes, uint32_t *name) {
    px_field text = px_walk_attribute(attributes, "func");
    return px_fipp_name(walk, text.length ? text : (px_field){PX_UNNAMED, strlen(PX_UNNAMED)}, name);
}

#endif
