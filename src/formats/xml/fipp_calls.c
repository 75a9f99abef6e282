/* Frames without a stack are set aside as they come, and follow the others under one root. */
#include "formats/xml/fipp_calls.h"

static px_frame *frame_at(const px_fipp_reader *reader, struct px_open_frame open) {
    return (open.stackless ? reader->stackless : reader->printed->samples.frames) + open.index;
}

/* Whether the frame at hand lies in one of its own kind, with a stack or without. */
static bool has_caller(const px_fipp_reader *reader, bool stackless) {
    return reader->depth && reader->frames[reader->depth - 1].stackless == stackless;
}

static px_frame *innermost(const px_fipp_reader *reader) {
    return frame_at(reader, reader->frames[reader->depth - 1]);
}

static proffx_status start_frame(px_walk *walk, const char **attributes) {
    px_fipp_reader *reader = px_fipp_of(walk);
    px_printed *printed = reader->printed;
    bool stackless =
        has_caller(reader, true) || px_field_is(px_walk_attribute(attributes, "unknown"), "true");
    if (printed->samples.frame_count + reader->stackless_count >= PX_MAX_PRINTED_ROWS)
        return px_walk_limit(walk, "more frames than the limit of %d", PX_MAX_PRINTED_ROWS);
    if (stackless ? !PX_RESERVE(reader->stackless, reader->stackless_capacity, reader->stackless_count + 1)
                  : !PX_RESERVE(printed->samples.frames, printed->samples.frame_capacity,
                                printed->samples.frame_count + 1))
        return px_no_memory(walk->error);
    uint32_t depth = has_caller(reader, stackless) ? innermost(reader)->depth + 1 : stackless;
    struct px_open_frame open = {stackless,
                                 stackless ? reader->stackless_count++ : printed->samples.frame_count++};
    px_frame *frame = frame_at(reader, open);
    *frame = (px_frame){.depth = depth};
    reader->frames[reader->depth++] = open;
    return px_fipp_procedure(walk, attributes, &frame->name);
}

static proffx_status read_cost(px_walk *walk, px_field text) {
    px_fipp_reader *reader = px_fipp_of(walk);
    px_frame *frame = innermost(reader);
    PX_TRY(px_walk_count(walk, text, PX_MAX_COST, &frame->self));
    frame->inclusive += frame->self;
    reader->graph_cost += frame->self;
    return reader->graph_cost <= PX_MAX_COST
               ? PROFFX_OK
               : px_walk_limit(walk, "the call graph's costs add up to more than the limit of 10^15");
}

static proffx_status end_frame(px_walk *walk) {
    px_fipp_reader *reader = px_fipp_of(walk);
    struct px_open_frame open = reader->frames[--reader->depth];
    if (has_caller(reader, open.stackless))
        innermost(reader)->inclusive += frame_at(reader, open)->inclusive;
    return PROFFX_OK;
}

static bool append_stackless(px_fipp_reader *reader) {
    px_printed *printed = reader->printed;
    if (!PX_RESERVE(printed->samples.frames, printed->samples.frame_capacity,
                    printed->samples.frame_count + 1 + reader->stackless_count))
        return false;
    px_frame *root = &printed->samples.frames[printed->samples.frame_count++];
    *root = (px_frame){.name = printed->samples.unknown_stack};
    for (size_t i = 0; i < reader->stackless_count; i++) {
        root->inclusive += reader->stackless[i].self;
        printed->samples.frames[printed->samples.frame_count++] = reader->stackless[i];
    }
    reader->stackless_count = 0;
    return true;
}

static proffx_status end_graph(px_walk *walk) {
    px_fipp_reader *reader = px_fipp_of(walk);
    px_printed *printed = reader->printed;
    PX_TRY(px_fipp_name(walk, (px_field){PX_UNKNOWN_STACK, strlen(PX_UNKNOWN_STACK)},
                        &printed->samples.unknown_stack));
    if ((reader->stackless_count && !append_stackless(reader)) ||
        !PX_RESERVE(printed->samples.graphs, printed->samples.graph_capacity,
                    printed->samples.graph_count + 1))
        return px_no_memory(walk->error);
    px_graph graph = {reader->scope, reader->first_frame, printed->samples.frame_count - reader->first_frame,
                      0};
    graph.scope.process = px_fipp_is_spawned(graph.scope) ? PX_SPAWNED : graph.scope.process;
    for (; reader->first_frame < printed->samples.frame_count; reader->first_frame++)
        graph.cost += printed->samples.frames[reader->first_frame].self;
    if (graph.count)
        printed->samples.graphs[printed->samples.graph_count++] = graph;
    return PROFFX_OK;
}

static const px_element in_frame[] = {
    {"procedure_cost", PX_ONCE, .value = read_cost},
    {"frame", PX_ANY_NUMBER, in_frame, .start = start_frame, .end = end_frame},
    {0},
};

const px_element px_fipp_call_elements[] = {
    {"frames", .children = in_frame + 1, .end = end_graph},
    {0},
};
