#include "model/printed.h"

#include "base/memory.h"

#include <string.h>

int px_compare_scopes(const void *a, const void *b) {
    return PX_ORDER(px_scope_key(*(const px_scope *)a), px_scope_key(*(const px_scope *)b));
}

const px_cost_block *px_costs_find(const px_costs *costs, px_scope scope) {
    return costs->block_count
               ? bsearch(&scope, costs->blocks, costs->block_count, sizeof *costs->blocks, px_compare_scopes)
               : NULL;
}

size_t px_graphs_within(const px_printed *printed, px_scope scope, size_t *count) {
    size_t first = 0, end = printed->graph_count;
    while (first < end) {
        size_t middle = first + (end - first) / 2;
        if (px_compare_scopes(&printed->graphs[middle].scope, &scope) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    for (; end < printed->graph_count; end++) {
        px_scope own = printed->graphs[end].scope;
        if ((scope.process != PX_NONE && own.process != scope.process) ||
            (scope.thread != PX_NONE && own.thread != scope.thread))
            break;
    }
    *count = end - first;
    return first;
}

static void *copy_of(const void *items, size_t count, size_t size) {
    void *copy = px_array(count, size);
    return copy && count ? memcpy(copy, items, count * size) : copy;
}

px_rows *px_printed_outline(const px_printed *printed) {
    px_rows *rows = calloc(1, sizeof *rows);
    if (!rows)
        return NULL;
    rows->numbered = !printed->sampled;
    rows->process_count = printed->process_count;
    rows->region_count = printed->region_count;
    rows->regions = copy_of(printed->regions, printed->region_count, sizeof *rows->regions);
    rows->process_id_count = printed->process_id_count;
    rows->process_ids = copy_of(printed->process_ids, printed->process_id_count, sizeof(uint32_t));
    rows->thread_id_count = printed->thread_id_count;
    rows->thread_ids = copy_of(printed->thread_ids, printed->thread_id_count, sizeof(uint32_t));
    rows->most_threads = PX_MAX(printed->thread_count, printed->thread_id_count);
    rows->process = px_array(0, sizeof(uint32_t));
    rows->thread = px_array(0, sizeof(uint32_t));
    if (rows->regions && rows->process_ids && rows->thread_ids && rows->process && rows->thread)
        return rows;
    px_rows_free(rows);
    return NULL;
}

void px_printed_free(px_printed *printed) {
    if (!printed)
        return;
    for (size_t by = 0; by < PX_COUNT(printed->costs); by++) {
        free(printed->costs[by].rows);
        free(printed->costs[by].blocks);
    }
    free(printed->process_ids);
    free(printed->thread_ids);
    free(printed->regions);
    free(printed->figures);
    free(printed->frames);
    free(printed->graphs);
    px_strings_clear(&printed->names);
    free(printed);
}
