#include "model/printed_finish.h"

#include "base/memory.h"
#include "model/mpi_losses.h"

#include <math.h>

/* Follows each cycle of the order, so that a draft moves once. */
static void rearrange(px_draft_figures *drafts, px_keyed *order, size_t count) {
    for (size_t first = 0; first < count; first++) {
        if (order[first].value == first)
            continue;
        px_draft_figures spare = drafts[first];
        for (size_t at = first, from; (from = order[at].value) != at; at = from) {
            drafts[at] = from == first ? spare : drafts[from];
            order[at].value = at;
        }
    }
}

/* By region and scope. Drafts are large, so only their keys are sorted. */
static bool sort_drafts(px_draft_figures *drafts, size_t count) {
    px_keyed *order = px_array(count, sizeof *order);
    for (size_t i = 0; order && i < count; i++)
        order[i] = (px_keyed){px_scope_key(drafts[i].row.scope), i};
    bool sound = order && px_sort_keyed(order, count);
    for (size_t i = 0; sound && i < count; i++)
        order[i].key = drafts[order[i].value].row.region;
    sound = sound && px_sort_keyed(order, count);
    if (sound)
        rearrange(drafts, order, count);
    free(order);
    return sound;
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
    return sort_drafts(drafts, count);
}

/* The list has room. Ids mostly come in order, so most repeats end here. */
static void note_id(uint32_t *ids, size_t *count, uint32_t id) {
    if (id < PX_SPAWNED && (*count == 0 || ids[*count - 1] != id))
        ids[(*count)++] = id;
}

static void note_ids(px_printed *printed, px_scope scope) {
    note_id(printed->process_ids, &printed->process_id_count, scope.process);
    note_id(printed->thread_ids, &printed->thread_id_count, scope.thread);
}

static bool reserve_ids(px_printed *printed, size_t more) {
    size_t processes = printed->process_id_count, threads = printed->thread_id_count;
    return PX_RESERVE(printed->process_ids, processes, processes + more) &&
           PX_RESERVE(printed->thread_ids, threads, threads + more);
}

static void sort_ids(px_printed *printed) {
    printed->process_id_count = px_sort_ids(printed->process_ids, printed->process_id_count);
    printed->thread_id_count = px_sort_ids(printed->thread_ids, printed->thread_id_count);
}

static bool list_ids_of_figures(px_printed *printed, const px_draft_figures *drafts, size_t count) {
    if (!reserve_ids(printed, count + 1))
        return false;
    note_ids(printed, (px_scope){printed->process_count == 1 ? printed->first_process : PX_NONE,
                                 printed->threaded ? PX_NONE : 0});
    for (size_t i = 0; i < count; i++)
        note_ids(printed, drafts[i].row.scope);
    sort_ids(printed);
    printed->printed_processes = printed->process_id_count;
    return true;
}

static bool add_ids_of_samples(px_printed *printed) {
    size_t room = printed->samples.graph_count;
    for (size_t by = 0; by < PX_COUNT(printed->samples.costs); by++)
        room += printed->samples.costs[by].block_count;
    if (!reserve_ids(printed, room))
        return false;
    for (size_t by = 0; by < PX_COUNT(printed->samples.costs); by++)
        for (size_t i = 0; i < printed->samples.costs[by].block_count; i++)
            note_ids(printed, printed->samples.costs[by].blocks[i].scope);
    for (size_t i = 0; i < printed->samples.graph_count; i++)
        note_ids(printed, printed->samples.graphs[i].scope);
    sort_ids(printed);
    if (printed->figure_count == 0)
        printed->printed_processes = printed->process_id_count;
    return true;
}

/* A rank that left no data is in no total, so that the printed ranks' user times make up the application's.
 */
static uint64_t count_covered(const px_printed *printed, const px_draft_figures *drafts, size_t count) {
    double whole = NAN, parts = 0, rounding = 1e-4 * (double)(printed->printed_processes + 1);
    for (size_t i = 0; printed->sampled && i < count; i++) {
        proffx_level level = px_scope_level(drafts[i].row.scope);
        whole = level == PROFFX_LEVEL_APPLICATION ? drafts[i].row.reals[PX_FIGURE_USER] : whole;
        parts += level == PROFFX_LEVEL_PROCESS ? drafts[i].row.reals[PX_FIGURE_USER] : 0;
    }
    bool telling = parts > 10 * rounding * (double)printed->printed_processes;
    return telling && fabs(whole - parts) <= rounding
               ? PX_MIN(printed->printed_processes, printed->process_count)
               : printed->process_count;
}

/* Moves from a whole to its only part. False if it has several, or if that part is printed, as `next`. */
static bool enter_sole_part(const px_printed *printed, px_scope *scope, const px_scope *next) {
    if (scope->process == PX_NONE && printed->process_count == 1)
        scope->process = printed->first_process;
    else if (px_scope_level(*scope) == PROFFX_LEVEL_PROCESS && !printed->threaded)
        scope->thread = 0;
    else
        return false;
    return !next || px_compare_scopes(scope, next) != 0;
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
    if (!px_sort_by(costs->blocks, count, sizeof *costs->blocks, px_key_of_scoped))
        return false;
    for (size_t i = 0; i < count; i++) {
        px_cost_block block = costs->blocks[i];
        while (enter_sole_part(printed, &block.scope, i + 1 < count ? &costs->blocks[i + 1].scope : NULL)) {
            if (!PX_RESERVE(costs->blocks, costs->block_capacity, costs->block_count + 1))
                return false;
            costs->blocks[costs->block_count++] = block;
        }
    }
    return costs->block_count == count ||
           px_sort_by(costs->blocks, costs->block_count, sizeof *costs->blocks, px_key_of_scoped);
}

bool px_printed_take_figures(px_printed *printed, px_draft_figures *drafts, size_t count) {
    if (!sort_regions(printed, drafts, count) || !list_ids_of_figures(printed, drafts, count))
        return false;
    if (printed->covered_processes == 0)
        printed->covered_processes = count_covered(printed, drafts, count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && drafts[end].row.region == drafts[first].row.region)
            end++;
        px_settle_figures(printed, drafts + first, end - first);
    }
    return keep_figures(printed, drafts, count);
}

bool px_printed_finish(px_printed *printed) {
    if (!add_ids_of_samples(printed))
        return false;
    for (size_t i = 0; i < printed->samples.graph_count; i++)
        for (px_scope part = printed->samples.graphs[i].scope; enter_sole_part(printed, &part, NULL);)
            printed->samples.graphs[i].scope = part;
    for (size_t by = 0; by < PX_COUNT(printed->samples.costs); by++)
        if (!complete_costs(printed, &printed->samples.costs[by]))
            return false;
    return px_sort_by(printed->samples.graphs, printed->samples.graph_count, sizeof *printed->samples.graphs,
                      px_key_of_scoped);
}

/* The application calls whatever a printed process calls. */
static proffx_status refuse_lost_averages(const px_printed *printed, const char *file, proffx_error *error) {
    const px_mpi *mpi = printed->mpi;
    for (size_t i = 0; printed->mpi_averages && i < mpi->sum_count; i++) {
        const px_region *region = &mpi->regions[mpi->sums[i].region];
        const char *function = mpi->functions.items[mpi->sums[i].function].text;
        if (mpi->sums[i].process == PX_NONE && !px_mpi_find_sum(printed->mpi_averages, region, function))
            return px_fail_at(error, PROFFX_ERROR_INPUT, file, 0,
                              "a process calls %.60s in region '%.100s', but the application has no rows for "
                              "that: " PX_MPI_LOST,
                              function, region->name);
    }
    return PROFFX_OK;
}

proffx_status px_printed_refuse_mpi_losses(const px_printed *printed, const char *file, proffx_error *error) {
    if (!printed->mpi)
        return PROFFX_OK;
    PX_TRY(refuse_lost_averages(printed, file, error));
    uint32_t *processes = px_array(printed->process_id_count, sizeof *processes);
    px_mpi_roster roster = {.file = file, .processes = processes};
    for (size_t i = 0; i < printed->region_count; i++)
        roster.has_whole |= px_region_compare(&printed->regions[i], &(px_region){.name = "all"}) == 0;
    for (size_t i = 0; processes && i < printed->process_id_count; i++)
        if (px_map_get(&printed->mpi_processes, printed->process_ids[i]) != PX_NONE)
            processes[roster.count++] = printed->process_ids[i];
    proffx_status status =
        processes ? px_mpi_refuse_losses(printed->mpi, &roster, error) : px_no_memory(error);
    free(processes);
    return status;
}
