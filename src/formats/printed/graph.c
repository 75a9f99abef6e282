/* fipp's call graphs: "bar| 3% <depth> name [self / inclusive]", in pre-order. */
#include "formats/printed/graph.h"

#include "base/frames.h"
#include "base/memory.h"
#include "base/text.h"

#include <string.h>

/* A frame whose callees may still follow. */
struct px_open_call {
    size_t frame;
    uint32_t depth;     /* as printed; a worker thread's graph starts below 0 */
    uint64_t inclusive; /* as printed */
};

typedef struct call {
    uint32_t name, depth; /* the depth is PX_NONE for a sample without a stack */
    uint64_t self, inclusive;
} call;

static proffx_status leave(px_printed_reader *reader) {
    px_frame *frames = reader->printed->samples.frames;
    const struct px_open_call *open = &reader->calls[--reader->call_count];
    const px_frame *frame = &frames[open->frame];
    if (reader->call_count)
        frames[open[-1].frame].inclusive += frame->inclusive;
    if (open->inclusive == PX_NO_COUNT || open->inclusive == frame->inclusive)
        return PROFFX_OK;
    return px_printed_note(reader,
                           "above this line, '%.100s' is said to cost %llu but its rows add up to %llu",
                           reader->printed->samples.names.items[frame->name].text,
                           (unsigned long long)open->inclusive, (unsigned long long)frame->inclusive);
}

static proffx_status enter(px_printed_reader *reader, call row) {
    px_printed *printed = reader->printed;
    if (reader->call_count > PX_MAX_CALL_DEPTH)
        return px_printed_limit(reader, "calls are nested deeper than the limit of %d", PX_MAX_CALL_DEPTH);
    if ((reader->graph_cost += row.self) > PX_MAX_COST)
        return px_printed_limit(reader, "the call graph's costs add up to more than the limit of 10^15");
    if (!PX_RESERVE(printed->samples.frames, printed->samples.frame_capacity,
                    printed->samples.frame_count + 1) ||
        !PX_RESERVE(reader->calls, reader->call_capacity, reader->call_count + 1))
        return px_no_memory(reader->error);
    printed->samples.frames[printed->samples.frame_count] =
        (px_frame){row.name, (uint32_t)reader->call_count, row.self, row.self};
    reader->calls[reader->call_count++] =
        (struct px_open_call){printed->samples.frame_count++, row.depth, row.inclusive};
    printed->samples.graphs[printed->samples.graph_count - 1].count++;
    printed->samples.graphs[printed->samples.graph_count - 1].cost += row.self;
    return PROFFX_OK;
}

/* Samples without a stack go under one root, which is nobody else's caller. */
static proffx_status add_call(px_printed_reader *reader, call row) {
    const px_printed *printed = reader->printed;
    bool stackless = row.depth == PX_NONE;
    bool under_root = reader->call_count && reader->calls[0].depth == PX_NONE;
    while (reader->call_count > (size_t)(stackless && under_root) &&
           (stackless || reader->calls[reader->call_count - 1].depth >= row.depth))
        PX_TRY(leave(reader));
    if (stackless && !under_root)
        PX_TRY(enter(reader, (call){printed->samples.unknown_stack, PX_NONE, 0, PX_NO_COUNT}));
    return enter(reader, row);
}

static proffx_status refuse(px_printed_reader *reader) {
    return px_printed_fail(
        reader, "expected '| PERCENT%% <DEPTH> NAME [SELF / INCLUSIVE]'; copy or write the report again");
}

/* Names hold brackets too, so the costs are found from the right. */
static proffx_status read_call(px_printed_reader *reader, const char *text, call *row) {
    const char *open = strchr(text, '<'), *close = open ? strchr(open, '>') : NULL;
    const char *bracket = close ? strrchr(close, '[') : NULL, *last = text + strlen(text) - 1;
    if (!bracket || *last != ']')
        return refuse(reader);
    const char *slash = strchr(bracket, '/');
    px_field depth = px_field_trimmed(open + 1, close), name = px_field_trimmed(close + 1, bracket);
    row->depth = PX_NONE;
    if (!px_field_is(depth, "???"))
        PX_TRY(px_printed_id(reader, depth, &row->depth));
    PX_TRY(px_printed_count(reader, px_field_trimmed(bracket + 1, slash ? slash : last), PX_MAX_COST,
                            &row->self));
    row->inclusive = row->self;
    if (slash)
        PX_TRY(px_printed_count(reader, px_field_trimmed(slash + 1, last), PX_MAX_COST, &row->inclusive));
    if (row->self == PX_NO_COUNT)
        return refuse(reader);
    return px_printed_name(reader, name.length ? name : (px_field){PX_UNNAMED, strlen(PX_UNNAMED)},
                           &row->name);
}

static proffx_status open_graph(px_printed_reader *reader) {
    static const char root[] = PX_UNKNOWN_STACK;
    px_printed *printed = reader->printed;
    if (!reader->scoped && printed->process_count > 1)
        return px_printed_fail(reader, "the call graph follows no Process line; write the report again");
    PX_TRY(px_printed_name(reader, (px_field){root, strlen(root)}, &printed->samples.unknown_stack));
    if (!PX_RESERVE(printed->samples.graphs, printed->samples.graph_capacity,
                    printed->samples.graph_count + 1))
        return px_no_memory(reader->error);
    px_scope scope = {reader->spawned ? PX_SPAWNED : reader->scope.process, reader->scope.thread};
    printed->samples.graphs[printed->samples.graph_count++] =
        (px_graph){scope, printed->samples.frame_count, 0, 0};
    reader->graph_open = true;
    return PROFFX_OK;
}

proffx_status px_graph_close(px_printed_reader *reader) {
    while (reader->call_count)
        PX_TRY(leave(reader));
    reader->graph_open = false;
    return PROFFX_OK;
}

proffx_status px_graph_line(px_printed_reader *reader, const char *line) {
    const char *bar = line + strspn(line, "#");
    if (*bar == '|') {
        call row;
        PX_TRY(read_call(reader, bar, &row));
        if (!reader->graph_open)
            PX_TRY(open_graph(reader));
        return add_call(reader, row);
    }
    if (line[strspn(line, "-+*")] == '\0')
        return PROFFX_OK;
    bool found;
    PX_TRY(px_printed_scope(reader, line, &found));
    return found ? px_graph_close(reader) : px_printed_note(reader, "passed over '%.100s'", line);
}
