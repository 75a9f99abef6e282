/* What a cursor holds. */
#ifndef PX_QUERY_EVALUATE_ANSWER_H
#define PX_QUERY_EVALUATE_ANSWER_H

#include "query/bind/binder.h"
#include "query/evaluate/grouping.h"

struct proffx_cursor {
    const proffx_profile *profile;
    proffx_level level;
    px_binder binder;
    px_strings names;
    px_output *outputs; /* one for each name */
    size_t output_capacity;
    bool *live;
    px_view view;
    px_grouping grouping;
    bool *disturbed; /* for each of the grouping's regions; NULL if none is timed by the median for that */
    proffx_table *notes; /* the kind, attributes and warnings that every piece carries */
    size_t next_row;
    bool started;
    bool attached; /* to a view of another's, which may hold ranks only */
};

static inline bool px_takes_median(const proffx_cursor *cursor, size_t region) {
    return cursor->disturbed && cursor->disturbed[region];
}

/* True if some output has another value in a disturbed region. Every run is then needed, to tell which are.
 */
static inline bool px_minds_disturbance(const proffx_cursor *cursor) {
    for (size_t i = 0; i < cursor->names.count; i++)
        if (cursor->outputs[i].median_step != cursor->outputs[i].step)
            return true;
    return false;
}

/* The inputs that the outputs read, one after the other. `*next` starts at 0. */
static inline bool px_next_input(const proffx_cursor *cursor, size_t *next, px_input_spec *spec) {
    const px_program *program = &cursor->binder.program;
    while (*next < program->count && !(cursor->live[*next] && program->steps[*next].op == PX_OP_INPUT))
        ++*next;
    if (*next == program->count)
        return false;
    *spec = px_input_spec_of(&program->steps[(*next)++]);
    return true;
}

#endif
