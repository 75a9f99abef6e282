#include "model/samples.h"

#include "base/memory.h"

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

void px_samples_clear(px_samples *samples) {
    for (size_t by = 0; by < PX_COUNT(samples->costs); by++) {
        free(samples->costs[by].rows);
        free(samples->costs[by].blocks);
    }
    free(samples->frames);
    free(samples->graphs);
    px_strings_clear(&samples->names);
}
