#include "model/samples.h"

#include "base/memory.h"

#include <string.h>

uint64_t px_key_of_scoped(const void *item) {
    return px_scope_key(*(const px_scope *)item);
}

int px_compare_scopes(const void *a, const void *b) {
    return PX_ORDER(px_key_of_scoped(a), px_key_of_scoped(b));
}

const px_cost_block *px_costs_find(const px_costs *costs, px_scope scope) {
    return costs->block_count
               ? bsearch(&scope, costs->blocks, costs->block_count, sizeof *costs->blocks, px_compare_scopes)
               : NULL;
}

size_t px_graphs_within(const px_samples *samples, px_scope scope, size_t *count) {
    size_t first = 0, end = samples->graph_count;
    while (first < end) {
        size_t middle = first + (end - first) / 2;
        if (px_compare_scopes(&samples->graphs[middle].scope, &scope) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    for (; end < samples->graph_count; end++) {
        px_scope own = samples->graphs[end].scope;
        if ((scope.process != PX_NONE && own.process != scope.process) ||
            (scope.thread != PX_NONE && own.thread != scope.thread))
            break;
    }
    *count = end - first;
    return first;
}

/* A row without a barrier or MPI cost, beside rows that have one, has none. */
static uint64_t add_waits(uint64_t a, uint64_t b) {
    return a == PX_NO_COUNT ? b : a + px_count_or_zero(b);
}

void px_add_cost(px_cost *sum, const px_cost *row) {
    sum->seconds = sum->cost ? sum->seconds + row->seconds : row->seconds;
    sum->cost += row->cost;
    sum->barrier = add_waits(sum->barrier, row->barrier);
    sum->mpi = add_waits(sum->mpi, row->mpi);
}

bool px_costs_add_block(px_costs *costs, px_cost_block block) {
    if (!PX_RESERVE(costs->blocks, costs->block_capacity, costs->block_count + 1))
        return false;
    costs->blocks[costs->block_count++] = block;
    return true;
}

bool px_costs_add_row(px_costs *costs, px_cost row) {
    if (!PX_RESERVE(costs->rows, costs->row_capacity, costs->row_count + 1))
        return false;
    costs->rows[costs->row_count++] = row;
    return true;
}

static bool same_place(const px_cost *a, const px_cost *b) {
    return a->name == b->name && a->start == b->start && a->end == b->end && a->nest == b->nest &&
           a->kind == b->kind && a->execution == b->execution;
}

/* Adds a row to its like in the block that is being made, or as the first of its kind. */
static bool merge_row(px_costs *costs, px_map *places, px_cost row) {
    uint64_t key = px_mix(px_pair(row.name, row.nest + row.kind)) ^ px_pair(row.start, row.end);
    for (uint32_t index; (index = px_map_get(places, key)) != PX_NONE; key++) {
        if (same_place(&costs->rows[index], &row)) {
            px_add_cost(&costs->rows[index], &row);
            return true;
        }
    }
    return px_map_put(places, key, (uint32_t)costs->row_count) && px_costs_add_row(costs, row);
}

static bool add_sum_of_blocks(px_costs *costs, size_t first, size_t end, px_scope scope) {
    px_cost_block sum = {scope, PX_NO_COST, costs->row_count, 0, 0};
    px_map places = {0};
    bool sound = true;
    for (const px_cost_block *part = costs->blocks + first; part < costs->blocks + end; part++) {
        px_add_cost(&sum.total, &part->total);
        for (size_t i = part->first; sound && i < part->first + part->count; i++)
            sound = merge_row(costs, &places, costs->rows[i]);
    }
    px_map_clear(&places);
    sum.count = costs->row_count - sum.first;
    return sound && px_costs_add_block(costs, sum);
}

/* A process with one thread shares that thread's rows. */
static bool add_process(px_costs *costs, size_t first, size_t end) {
    px_cost_block process = costs->blocks[first];
    process.scope.thread = PX_NONE;
    return end - first == 1 ? px_costs_add_block(costs, process)
                            : add_sum_of_blocks(costs, first, end, process.scope);
}

bool px_costs_add_up(px_costs *costs) {
    size_t threads = costs->block_count;
    if (!px_sort_by(costs->blocks, threads, sizeof *costs->blocks, px_key_of_scoped))
        return false;
    for (size_t first = 0, end = 0; first < threads; first = end) {
        while (end < threads && costs->blocks[end].scope.process == costs->blocks[first].scope.process)
            end++;
        if (!add_process(costs, first, end))
            return false;
    }
    if (threads && !add_sum_of_blocks(costs, threads, costs->block_count, PX_APPLICATION))
        return false;
    if (threads && costs->blocks->scope.thread == PX_NONE)
        memmove(costs->blocks, costs->blocks + threads,
                (costs->block_count -= threads) * sizeof *costs->blocks);
    return true;
}

void px_samples_clear(px_samples *samples) {
    for (size_t by = 0; by < PX_COUNT(samples->costs); by++) {
        free(samples->costs[by].rows);
        free(samples->costs[by].blocks);
    }
    free(samples->frames);
    free(samples->graphs);
    px_strings_clear(&samples->names);
}
