#include "model/printed.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

/* Cost blocks and graphs both start with their scope. */
static int compare_scopes(const void *a, const void *b) {
    return PX_ORDER(px_scope_key(*(const px_scope *)a), px_scope_key(*(const px_scope *)b));
}

/* Drafts start with their figures. */
static int compare_figures(const void *a, const void *b) {
    const px_figures *x = a, *y = b;
    return x->region != y->region ? PX_ORDER(x->region, y->region) : compare_scopes(&x->scope, &y->scope);
}

static bool sort_regions(px_printed *printed, px_draft_figures *drafts, size_t count) {
    uint32_t *place = px_array(printed->region_count, sizeof *place);
    if (!place)
        return false;
    px_sort(printed->regions, printed->region_count, sizeof *printed->regions, px_compare_regions);
    for (uint32_t i = 0; i < printed->region_count; i++)
        place[printed->regions[i].appearance] = i;
    for (size_t i = 0; i < count; i++)
        drafts[i].row.region = place[drafts[i].row.region];
    free(place);
    px_sort(drafts, count, sizeof *drafts, compare_figures);
    return true;
}

static size_t keep_distinct(uint32_t *ids, size_t count) {
    size_t kept = px_sort_distinct(ids, count, sizeof *ids, px_compare_u32);
    while (kept && ids[kept - 1] >= PX_SPAWNED)
        kept--;
    return kept;
}

static void note_ids(px_printed *printed, px_scope scope) {
    printed->process_ids[printed->process_id_count++] = scope.process;
    printed->thread_ids[printed->thread_id_count++] = scope.thread;
}

static bool gather_ids(px_printed *printed, const px_draft_figures *drafts, size_t count) {
    size_t room = count + printed->graph_count + 1;
    for (size_t by = 0; by < PX_COUNT(printed->costs); by++)
        room += printed->costs[by].block_count;
    printed->process_ids = px_array(room, sizeof(uint32_t));
    printed->thread_ids = px_array(room, sizeof(uint32_t));
    if (!printed->process_ids || !printed->thread_ids)
        return false;
    note_ids(printed, (px_scope){printed->process_count == 1 ? printed->first_process : PX_NONE,
                                 printed->threaded ? PX_NONE : 0});
    for (size_t i = 0; i < count; i++)
        note_ids(printed, drafts[i].row.scope);
    printed->printed_processes = printed->process_id_count =
        keep_distinct(printed->process_ids, printed->process_id_count);
    for (size_t by = 0; by < PX_COUNT(printed->costs); by++)
        for (size_t i = 0; i < printed->costs[by].block_count; i++)
            note_ids(printed, printed->costs[by].blocks[i].scope);
    for (size_t i = 0; i < printed->graph_count; i++)
        note_ids(printed, printed->graphs[i].scope);
    printed->process_id_count = keep_distinct(printed->process_ids, printed->process_id_count);
    printed->thread_id_count = keep_distinct(printed->thread_ids, printed->thread_id_count);
    if (count == 0)
        printed->printed_processes = printed->process_id_count;
    return true;
}

/* Moves from a whole to its only part. False if it has several, or if that part is printed, as `next`. */
static bool enter_sole_part(const px_printed *printed, px_scope *scope, const px_scope *next) {
    if (scope->process == PX_NONE && printed->process_count == 1)
        scope->process = printed->first_process;
    else if (px_scope_level(*scope) == PROFFX_LEVEL_PROCESS && !printed->threaded)
        scope->thread = 0;
    else
        return false;
    return !next || compare_scopes(scope, next) != 0;
}

static void note_known(px_printed *printed, const px_figures *row) {
    for (int i = 0; i < PX_FIGURE_COUNT; i++)
        if (i < PX_WHOLE_FIGURES ? row->counts[i] != PX_NO_COUNT : !isnan(row->reals[i]))
            printed->known[px_scope_level(row->scope)] |= 1u << i;
}

static bool keep_figures(px_printed *printed, const px_draft_figures *drafts, size_t count) {
    size_t capacity = 0;
    for (size_t i = 0; i < count; i++) {
        px_figures row = drafts[i].row;
        const px_figures *next = i + 1 < count ? &drafts[i + 1].row : NULL;
        do {
            if (!PX_RESERVE(printed->figures, capacity, printed->figure_count + 1))
                return false;
            printed->figures[printed->figure_count++] = row;
            note_known(printed, &row);
            row.reals[PX_FIGURE_ELAPSED_MEAN] = row.reals[PX_FIGURE_ELAPSED_MIN] = NAN;
        } while (
            enter_sole_part(printed, &row.scope, next && next->region == row.region ? &next->scope : NULL));
    }
    return true;
}

static bool complete_costs(const px_printed *printed, px_costs *costs) {
    size_t count = costs->block_count;
    px_sort(costs->blocks, count, sizeof *costs->blocks, compare_scopes);
    for (size_t i = 0; i < count; i++) {
        px_cost_block block = costs->blocks[i];
        while (enter_sole_part(printed, &block.scope, i + 1 < count ? &costs->blocks[i + 1].scope : NULL)) {
            if (!PX_RESERVE(costs->blocks, costs->block_capacity, costs->block_count + 1))
                return false;
            costs->blocks[costs->block_count++] = block;
        }
    }
    px_sort(costs->blocks, costs->block_count, sizeof *costs->blocks, compare_scopes);
    return true;
}

bool px_printed_finish(px_printed *printed, px_draft_figures *drafts, size_t count) {
    if (!sort_regions(printed, drafts, count) || !gather_ids(printed, drafts, count))
        return false;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && drafts[end].row.region == drafts[first].row.region)
            end++;
        px_settle_figures(printed, drafts + first, end - first);
    }
    for (size_t i = 0; i < printed->graph_count; i++)
        for (px_scope part = printed->graphs[i].scope; enter_sole_part(printed, &part, NULL);)
            printed->graphs[i].scope = part;
    px_sort(printed->graphs, printed->graph_count, sizeof *printed->graphs, compare_scopes);
    for (size_t by = 0; by < PX_COUNT(printed->costs); by++)
        if (!complete_costs(printed, &printed->costs[by]))
            return false;
    return keep_figures(printed, drafts, count);
}

const px_cost_block *px_costs_find(const px_costs *costs, px_scope scope) {
    return costs->block_count
               ? bsearch(&scope, costs->blocks, costs->block_count, sizeof *costs->blocks, compare_scopes)
               : NULL;
}

size_t px_graphs_within(const px_printed *printed, px_scope scope, size_t *count) {
    size_t first = 0, end = printed->graph_count;
    while (first < end) {
        size_t middle = first + (end - first) / 2;
        if (compare_scopes(&printed->graphs[middle].scope, &scope) < 0)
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
