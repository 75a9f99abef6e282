/* calls: the call graphs of the selected processes and threads, merged into one tree. */
#include "hotspots/sample_caveats.h"
#include "hotspots/sampling.h"

#include "base/frames.h"
#include "base/memory.h"
#include "table/rows.h"

#include <math.h>
#include <string.h>

/* Node 0 stands for the whole. A node comes after its parent. */
typedef struct node {
    uint32_t name, parent;
    uint64_t self, inclusive, pruned;
    uint32_t first_child, next_sibling; /* of those that are shown, costliest first; 0 for none */
    uint32_t row;
} node;

typedef struct tree {
    px_sampling sampling;
    node *nodes;
    size_t count, capacity;
    px_map children;
    uint32_t last; /* the node of the last frame that was not folded */
    uint32_t *stack;
    proffx_table *table;
    uint32_t row_count;
} tree;

/* PX_NONE when out of memory. */
static uint32_t child_of(tree *calls, uint32_t parent, uint32_t name) {
    uint32_t child = px_map_get(&calls->children, px_pair(parent, name));
    if (child != PX_NONE)
        return child;
    if (name == PX_NONE || !PX_RESERVE(calls->nodes, calls->capacity, calls->count + 1) ||
        !px_map_put(&calls->children, px_pair(parent, name), (uint32_t)calls->count))
        return PX_NONE;
    calls->nodes[calls->count] = (node){.name = name, .parent = parent};
    return (uint32_t)calls->count++;
}

/* Threads mostly have the same graph, so the node after the last is tried before the map. */
static uint32_t next_child(tree *calls, uint32_t parent, uint32_t name) {
    uint32_t next = calls->last + 1;
    bool follows =
        next < calls->count && calls->nodes[next].parent == parent && calls->nodes[next].name == name;
    return calls->last = follows ? next : child_of(calls, parent, name);
}

/* On the thread that forks, a few frames of the runtime lie between a procedure and its outlined region. */
static uint32_t forking_procedure(const tree *calls, uint32_t from, uint32_t name) {
    enum { MOST_RUNTIME_FRAMES = 8 };
    for (int i = 0; from && i <= MOST_RUNTIME_FRAMES; i++, from = calls->nodes[from].parent)
        if (calls->nodes[from].name == name)
            return from;
    return PX_NONE;
}

static bool merge_graph(tree *calls, const px_graph *graph) {
    const px_sampling *sampling = &calls->sampling;
    for (size_t i = graph->first; i < graph->first + graph->count; i++) {
        const px_frame *frame = &sampling->samples->frames[i];
        uint32_t parent = frame->depth ? calls->stack[frame->depth - 1] : 0,
                 name = sampling->name_of[frame->name];
        uint32_t into = sampling->outlined[frame->name] ? forking_procedure(calls, parent, name) : PX_NONE;
        if (into == PX_NONE && (into = next_child(calls, parent, name)) == PX_NONE)
            return false;
        calls->stack[frame->depth] = into;
        calls->nodes[into].self += frame->self;
    }
    return true;
}

/* What the Procedures profile gives as the selection's cost; 0 if it gives none. */
static uint64_t stated_cost(const px_samples *samples, const proffx_query *query, proffx_level level) {
    const px_costs *costs = &samples->costs[PROFFX_BY_PROCEDURE];
    uint64_t cost = 0;
    for (size_t i = 0; !costs->of_costliest_thread && i < costs->block_count; i++)
        if (px_scope_is_selected(costs->blocks[i].scope, query, level) && cost <= PX_MAX_COST)
            cost += costs->blocks[i].total.cost;
    return cost;
}

static bool merge(tree *calls, const proffx_query *query, proffx_level level) {
    const px_samples *samples = calls->sampling.samples;
    uint64_t stated = stated_cost(samples, query, level), found = 0;
    for (size_t index = 0; index < samples->graph_count; index++) {
        const px_graph *graph = &samples->graphs[index];
        if (!px_id_list_has(&query->processes, graph->scope.process) ||
            !px_id_list_has(&query->threads, graph->scope.thread))
            continue;
        if (!merge_graph(calls, graph))
            return false;
        found += graph->cost;
    }
    if (stated && found != stated)
        px_table_warn(calls->table, PX_W_graph_mismatch,
                      "the call graphs hold %llu samples, but the total cost is %llu%s",
                      (unsigned long long)found, (unsigned long long)stated,
                      found < stated ? "; the rest stands under '" PX_NOT_PRINTED "'"
                                     : "; the file may be damaged");
    if (found >= stated)
        return true;
    uint32_t rest =
        child_of(calls, 0, px_sampling_add(&calls->sampling, PX_NOT_PRINTED, strlen(PX_NOT_PRINTED)));
    if (rest != PX_NONE)
        calls->nodes[rest].self += stated - found;
    return rest != PX_NONE;
}

typedef struct ranked {
    uint64_t cost;
    const char *name;
    uint32_t node;
} ranked;

static int compare_cheapest_first(const void *a, const void *b) {
    const ranked *x = a, *y = b;
    return x->cost != y->cost ? PX_ORDER(x->cost, y->cost) : strcmp(y->name, x->name);
}

static bool prune(tree *calls, double threshold) {
    node *nodes = calls->nodes;
    ranked *shown = px_array(calls->count, sizeof *shown);
    size_t count = 0;
    if (!shown)
        return false;
    for (size_t i = calls->count; --i;) {
        nodes[i].inclusive += nodes[i].self;
        nodes[nodes[i].parent].inclusive += nodes[i].inclusive;
    }
    for (uint32_t i = 1; i < calls->count; i++) {
        if (nodes[i].inclusive && 100 * (double)nodes[i].inclusive >= threshold * (double)nodes->inclusive)
            shown[count++] =
                (ranked){nodes[i].inclusive, px_sampling_name(&calls->sampling, nodes[i].name), i};
        else
            nodes[nodes[i].parent].pruned += nodes[i].inclusive;
    }
    px_sort(shown, count, sizeof *shown, compare_cheapest_first);
    for (size_t i = 0; i < count; i++) {
        node *child = &nodes[shown[i].node];
        child->next_sibling = nodes[child->parent].first_child;
        nodes[child->parent].first_child = shown[i].node;
    }
    free(shown);
    return true;
}

static uint32_t put_row(tree *calls, const node *parent, uint32_t depth, const char *name, uint64_t self,
                        uint64_t inclusive) {
    proffx_table *table = calls->table;
    px_add_row(table);
    px_set_count(table, PX_CALLS.id, calls->row_count);
    px_set_id(table, PX_CALLS.parent, parent->row);
    px_set_count(table, PX_CALLS.depth, depth);
    px_set_text(table, PX_CALLS.name, name);
    px_set_count(table, PX_CALLS.self, self);
    px_set_count(table, PX_CALLS.inclusive, inclusive);
    px_set_real(table, PX_CALLS.percent, 100 * (double)inclusive / (double)calls->nodes->inclusive);
    px_set_real(table, PX_CALLS.seconds, px_cost_seconds(calls->sampling.samples, inclusive));
    return calls->row_count++;
}

/* The pruned branches of a node make one last child, so that the self costs still add up to the whole. */
static void put_rows(tree *calls) {
    node *nodes = calls->nodes, *at = nodes;
    uint32_t depth = 0;
    for (uint32_t next = at->first_child;;) {
        if (next) {
            nodes[next].row =
                put_row(calls, at, depth++, px_sampling_name(&calls->sampling, nodes[next].name),
                        nodes[next].self, nodes[next].inclusive);
            at = &nodes[next];
            next = at->first_child;
            continue;
        }
        if (at->pruned)
            put_row(calls, at, depth, PX_BELOW_THRESHOLD, at->pruned, at->pruned);
        if (at == nodes)
            return;
        next = at->next_sibling;
        at = &nodes[at->parent];
        depth--;
    }
}

static proffx_status build(tree *calls, const proffx_query *query, proffx_level level, double threshold,
                           proffx_error *error) {
    proffx_table *table = calls->table;
    const px_samples *samples = calls->sampling.samples;
    if (samples->graph_count == 0)
        return px_fail(error, PROFFX_ERROR_LACKING, "%s", px_remedies_of[samples->sampler].no_graph);
    px_label_costs(table, samples, PX_CALLS.self);
    px_label_costs(table, samples, PX_CALLS.inclusive);
    calls->stack = px_array(PX_MAX_CALL_DEPTH + 1, sizeof *calls->stack);
    if (!calls->stack || !PX_RESERVE(calls->nodes, calls->capacity, 1))
        return px_no_memory(error);
    calls->nodes[calls->count++] = (node){.name = PX_NONE, .row = PX_NONE};
    if (!merge(calls, query, level) || !prune(calls, threshold))
        return px_no_memory(error);
    put_rows(calls);
    px_table_set_number_attribute(table, "total_cost", (double)calls->nodes->inclusive);
    px_table_set_number_attribute(table, "threshold", threshold);
    px_warn_of_namesakes(table, calls->sampling.samples);
    if (calls->row_count)
        px_warn_of_few_samples(table, samples->sampler, px_cost_samples(samples, calls->nodes->inclusive));
    else
        px_table_warn(table, PX_W_nothing_selected,
                      "the profile has no call graph for the selection; a thread without samples has none");
    return PROFFX_OK;
}

static bool has_outlined_regions(const proffx_table *calls) {
    for (size_t row = 0; row < calls->row_count; row++) {
        const char *name = px_get_text(calls, PX_CALLS.name, row);
        if (px_procedure_length(name) < strlen(name))
            return true;
    }
    return false;
}

static proffx_status fill(proffx_table *table, const proffx_profile *profile, const proffx_query *query,
                          double threshold, unsigned flags, proffx_error *error) {
    /* The tree is merged whatever the level, so only the ids count. */
    proffx_query selection = *px_query_or_default(query);
    selection.level = PROFFX_LEVEL_AUTO;
    proffx_level level = px_query_level(&selection, PROFFX_LEVEL_APPLICATION);
    tree calls = {.table = table};
    px_table_warn_all(table, &profile->warnings);
    proffx_status status = px_sampling_open(&calls.sampling, profile, &selection, level, flags, error);
    if (status == PROFFX_OK)
        status = build(&calls, &selection, level, threshold, error);
    px_sampling_clear(&calls.sampling);
    px_map_clear(&calls.children);
    free(calls.nodes);
    free(calls.stack);
    return status;
}

/* A flame graph opens with outlined regions folded, so a tree that has some carries its folded twin. */
proffx_status proffx_calls(const proffx_profile *profile, const proffx_query *query, double threshold,
                           unsigned flags, proffx_table **table, proffx_error *error) {
    *table = NULL;
    if (!(threshold >= 0 && threshold <= 100))
        return px_fail(error, PROFFX_ERROR_ARGUMENT, "the threshold is a percentage, from 0 to 100");
    proffx_table *calls = px_table_of(&PX_CALLS.schema, 0);
    proffx_status status = fill(calls, profile, query, threshold, flags, error);
    if (status == PROFFX_OK && px_table_is_sound(calls) && has_outlined_regions(calls)) {
        proffx_table *folded = px_table_of(&PX_CALLS.schema, 0);
        status = fill(folded, profile, query, threshold, flags | PROFFX_FOLD_OUTLINED, error);
        px_table_add_unpublished(calls, folded);
    }
    return px_table_finish(calls, status, table, error);
}
