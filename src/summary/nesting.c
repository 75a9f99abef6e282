/* `all` holds every region. Another region holds some if
 *
 *  - their times and counts add up to its own, or
 *  - they do not fit into `all` beside it, and no other region has room for them. */
#include "summary/nesting.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

enum { MOST_HOLDERS = 256, LEAST_AMOUNTS = 3, AMOUNT_COUNT = 5 };

/* The ranks' time, then counts. NaN where unknown. */
typedef struct amounts {
    double of[AMOUNT_COUNT];
} amounts;

typedef struct node {
    size_t row;
    amounts own, left; /* all of it, and what the regions within leave */
} node;

typedef struct forest {
    px_nest *nests;
    node *nodes; /* the marked regions of one spawn, longest first */
    size_t count;
    double slack; /* the part by which runs of the same work differ */
} forest;

static node node_of(const px_summary *summary, size_t row) {
    static const char *const counts[AMOUNT_COUNT - 1] = {"flop", "instructions", "memory_bytes",
                                                         "load_stores"};
    node made = {.row = row, .own.of[0] = summary->nests[row].seconds};
    for (size_t i = 1; i < AMOUNT_COUNT; i++)
        made.own.of[i] = px_cell(summary->job, counts[i - 1], row);
    made.left = made.own;
    return made;
}

static int compare_nodes(const void *a, const void *b) {
    const node *x = a, *y = b;
    int order = PX_ORDER(y->own.of[0], x->own.of[0]);
    return order ? order : PX_ORDER(x->row, y->row);
}

static bool has_room(const forest *state, const node *holder, const node *part) {
    for (size_t i = 0; i < AMOUNT_COUNT; i++)
        if (part->own.of[i] > holder->left.of[i] + state->slack * holder->own.of[i])
            return false;
    return true;
}

static void take_in(node *holder, const node *part) {
    for (size_t i = 0; i < AMOUNT_COUNT; i++)
        holder->left.of[i] -= part->own.of[i];
}

static bool is_filled(const forest *state, const node *holder) {
    size_t agreeing = 0;
    for (size_t i = 0; i < AMOUNT_COUNT; i++) {
        if (holder->left.of[i] > state->slack * holder->own.of[i])
            return false;
        agreeing += holder->own.of[i] > 0;
    }
    return agreeing >= LEAST_AMOUNTS;
}

static bool is_sizeable(const forest *state, const node *holder, size_t index) {
    return index < state->count && state->nodes[index].own.of[0] > state->slack * holder->own.of[0];
}

/* Takes in what fits, from `first` on. Enough tiny regions would fill any, so those do not count. */
static bool fill(const forest *state, node *holder, size_t first, bool adopt) {
    size_t parts = 0;
    for (size_t i = first; is_sizeable(state, holder, i) && !is_filled(state, holder); i++) {
        if (!has_room(state, holder, &state->nodes[i]))
            continue;
        take_in(holder, &state->nodes[i]);
        parts++;
        if (adopt)
            state->nests[state->nodes[i].row].holder = holder->row;
    }
    return parts > 1 && is_filled(state, holder);
}

static void match_parts(const forest *state, size_t index) {
    node *holder = &state->nodes[index];
    for (size_t first = index + 1; is_sizeable(state, holder, first); first++) {
        node trial = *holder;
        if (fill(state, &trial, first, false)) {
            fill(state, holder, first, true);
            return;
        }
    }
}

static node *only_room(const forest *state, size_t index) {
    node *found = NULL;
    for (node *each = state->nodes; each < state->nodes + PX_MIN(index, MOST_HOLDERS); each++) {
        if (!has_room(state, each, &state->nodes[index]))
            continue;
        if (found)
            return NULL;
        found = each;
    }
    return found;
}

static void place_in_all(const forest *state, node *all, size_t index) {
    const node *part = &state->nodes[index];
    node *holder = has_room(state, all, part) ? all : only_room(state, index);
    state->nests[part->row].holder = holder ? holder->row : all->row;
    if (holder)
        take_in(holder, part);
}

static void nest_spawn(forest *state, const px_summary *summary, uint32_t spawn) {
    node all = {.row = PX_NO_HOLDER};
    state->count = 0;
    for (size_t row = 0; row < summary->job->row_count; row++) {
        px_region region = px_region_at(summary->job, row);
        bool is_all = all.row == PX_NO_HOLDER && strcmp(region.name, "all") == 0;
        if (region.spawn == spawn)
            *(is_all ? &all : &state->nodes[state->count++]) = node_of(summary, row);
    }
    qsort(state->nodes, state->count, sizeof *state->nodes, compare_nodes);
    for (size_t i = 0; state->count <= MOST_HOLDERS && i < state->count; i++)
        match_parts(state, i);
    for (size_t i = 0; all.row != PX_NO_HOLDER && i < state->count; i++)
        if (state->nests[state->nodes[i].row].holder == PX_NO_HOLDER)
            place_in_all(state, &all, i);
}

static double ranks_time(const px_summary *summary, size_t row) {
    px_span ranks = px_ranks_of(summary, row);
    double sum = 0;
    for (size_t rank = ranks.first; rank < ranks.end; rank++)
        sum += isnan(summary->rank_median[rank]) ? 0 : summary->rank_median[rank];
    return sum;
}

static bool is_first_of_spawn(const proffx_table *job, size_t row) {
    size_t first = 0;
    while (px_region_at(job, first).spawn != px_region_at(job, row).spawn)
        first++;
    return first == row;
}

bool px_find_nesting(px_summary *summary) {
    size_t rows = summary->job->row_count;
    forest state = {.nests = summary->nests = px_array(rows, sizeof *summary->nests),
                    .nodes = px_array(rows, sizeof *state.nodes),
                    .slack = summary->limits.disturbed_percent / 100};
    bool sound = state.nests && state.nodes;
    for (size_t row = 0; sound && row < rows; row++)
        state.nests[row] = (px_nest){.holder = PX_NO_HOLDER, .seconds = ranks_time(summary, row)};
    for (size_t row = 0; sound && row < rows; row++)
        if (is_first_of_spawn(summary->job, row))
            nest_spawn(&state, summary, px_region_at(summary->job, row).spawn);
    for (size_t row = 0; sound && row < rows; row++)
        if (state.nests[row].holder != PX_NO_HOLDER)
            state.nests[state.nests[row].holder].holds = true;
    free(state.nodes);
    return sound;
}

bool px_is_innermost_of(const px_summary *summary, size_t part, size_t holder) {
    size_t outer = summary->nests[part].holder;
    while (outer != PX_NO_HOLDER && outer != holder)
        outer = summary->nests[outer].holder;
    return outer == holder && !summary->nests[part].holds;
}
