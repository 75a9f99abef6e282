#include "formats/stacks/tables.h"

#include "base/frames.h"

/* Node 0 is a root, so 0 can stand for none. */
typedef struct kin {
    uint32_t first_child, next_sibling;
    uint64_t inclusive;
} kin;

typedef struct maker {
    px_samples *samples;
    const px_stacks_tally *tally;
    uint64_t unit;
    bool graphs;
    kin *kin;         /* for each node */
    px_keyed *lines;  /* the track and the index of each line, sorted */
    size_t *line_end; /* for each track, where its lines end there */
    size_t *row_of;   /* for each name, 1 + its latest row among the procedures */
} maker;

static void link_nodes(maker *state) {
    for (size_t i = state->tally->node_count; i--;) {
        const px_stack_node *node = &state->tally->nodes[i];
        state->kin[i].inclusive += node->weight;
        if (node->parent == PX_NONE)
            continue;
        kin *parent = &state->kin[node->parent];
        state->kin[i].next_sibling = parent->first_child;
        parent->first_child = (uint32_t)i;
        parent->inclusive += state->kin[i].inclusive;
    }
}

static bool sort_lines(maker *state) {
    const px_stacks_tally *tally = state->tally;
    for (size_t i = 0; i < tally->line_count; i++)
        state->lines[i] = (px_keyed){tally->lines[i].track, i};
    if (!px_sort_keyed(state->lines, tally->line_count))
        return false;
    for (size_t i = 0; i < tally->line_count; i++)
        state->line_end[state->lines[i].key] = i + 1;
    return true;
}

static px_cost cost_of(const maker *state, uint32_t name, uint64_t weight) {
    px_cost row = PX_NO_COST;
    row.name = name;
    row.cost = weight / state->unit;
    return row;
}

/* As in `perf report`, inlined code counts for the procedure that it is compiled into. */
static uint32_t procedure_of(const maker *state, const px_stack_node *node) {
    const px_stack_node *nodes = state->tally->nodes;
    while (nodes[node->parent].name != PX_NONE && px_is_inlined(state->samples->names.items[node->name].text))
        node = &nodes[node->parent];
    return node->name;
}

/* The thread's rows start at `first`. */
static bool add_own_cost(maker *state, const px_stack_node *node, size_t first) {
    px_costs *costs = &state->samples->costs[PROFFX_BY_PROCEDURE];
    px_cost row = cost_of(state, procedure_of(state, node), node->weight);
    if (state->row_of[row.name] > first) {
        costs->rows[state->row_of[row.name] - 1].cost += row.cost;
        return true;
    }
    state->row_of[row.name] = costs->row_count + 1;
    return px_costs_add_row(costs, row);
}

static bool add_frame(maker *state, uint32_t index, uint32_t depth) {
    px_samples *samples = state->samples;
    const px_stack_node *node = &state->tally->nodes[index];
    if (!PX_RESERVE(samples->frames, samples->frame_capacity, samples->frame_count + 1))
        return false;
    samples->frames[samples->frame_count++] =
        (px_frame){node->name, depth, node->weight / state->unit, state->kin[index].inclusive / state->unit};
    return true;
}

/* In pre-order; 0 after the last node of a track. */
static uint32_t next_node(const maker *state, uint32_t index, uint32_t *depth) {
    if (state->kin[index].first_child) {
        ++*depth;
        return state->kin[index].first_child;
    }
    for (; *depth && !state->kin[index].next_sibling; --*depth)
        index = state->tally->nodes[index].parent;
    return state->kin[index].next_sibling;
}

static bool close_block(const maker *state, proffx_by by, const px_member *member, size_t first) {
    px_costs *costs = &state->samples->costs[by];
    return px_costs_add_block(costs,
                              (px_cost_block){member->scope, cost_of(state, PX_NONE, member->track->weight),
                                              first, costs->row_count - first, 0});
}

static bool close_graph(const maker *state, const px_member *member, size_t first) {
    px_samples *samples = state->samples;
    if (!PX_RESERVE(samples->graphs, samples->graph_capacity, samples->graph_count + 1))
        return false;
    samples->graphs[samples->graph_count++] =
        (px_graph){member->scope, first, samples->frame_count - first, member->track->weight / state->unit};
    return true;
}

static bool add_stacks(maker *state, const px_member *member) {
    size_t first_row = state->samples->costs[PROFFX_BY_PROCEDURE].row_count,
           first_frame = state->samples->frame_count;
    uint32_t depth = 0;
    for (uint32_t i = state->kin[member->track->root].first_child; i; i = next_node(state, i, &depth)) {
        const px_stack_node *node = &state->tally->nodes[i];
        if ((node->weight && !add_own_cost(state, node, first_row)) ||
            (state->graphs && !add_frame(state, i, depth)))
            return false;
    }
    return close_block(state, PROFFX_BY_PROCEDURE, member, first_row) &&
           (!state->graphs || close_graph(state, member, first_frame));
}

static bool add_lines(maker *state, const px_member *member) {
    px_costs *costs = &state->samples->costs[PROFFX_BY_LINE];
    size_t first = costs->row_count, track = (size_t)(member->track - state->tally->tracks);
    for (size_t i = state->line_end[track]; i-- && state->lines[i].key == track;) {
        const px_line_weight *each = &state->tally->lines[state->lines[i].value];
        px_cost row = cost_of(state, each->line.name, each->weight);
        row.kind = each->line.file;
        row.start = each->line.number;
        if (!px_costs_add_row(costs, row))
            return false;
    }
    return close_block(state, PROFFX_BY_LINE, member, first);
}

static bool add_members(maker *state, const px_member *members, size_t count) {
    bool lines = false;
    for (size_t i = 0; i < count; i++) {
        state->graphs |= members[i].track->has_stacks;
        lines |= state->line_end[members[i].track - state->tally->tracks] != 0;
    }
    link_nodes(state);
    for (size_t i = 0; i < count; i++)
        if (!add_stacks(state, &members[i]) || (lines && !add_lines(state, &members[i])))
            return false;
    return true;
}

bool px_make_tables(px_samples *samples, const px_stacks_tally *tally, const px_member *members, size_t count,
                    uint64_t unit) {
    maker state = {.samples = samples,
                   .tally = tally,
                   .unit = unit,
                   .kin = px_zeroed(tally->node_count, sizeof *state.kin),
                   .lines = px_array(tally->line_count, sizeof *state.lines),
                   .line_end = px_zeroed(tally->track_count, sizeof *state.line_end),
                   .row_of = px_zeroed(samples->names.count, sizeof *state.row_of)};
    bool sound = state.kin && state.lines && state.line_end && state.row_of && sort_lines(&state) &&
                 add_members(&state, members, count);
    free(state.kin);
    free(state.lines);
    free(state.line_end);
    free(state.row_of);
    return sound && px_costs_add_up(&samples->costs[PROFFX_BY_PROCEDURE]) &&
           px_costs_add_up(&samples->costs[PROFFX_BY_LINE]);
}
