/* Where the threads of a run ran: nodes and CMGs get dense, sorted ids. */
#include "model/places.h"

#include "base/memory.h"
#include "base/text.h"

static int compare_names(const void *a, const void *b) {
    return px_text_compare_natural(((const px_string *)a)->text, ((const px_string *)b)->text);
}

static bool sort_nodes(const px_builder *builders, size_t count, px_rows *rows) {
    size_t total = 0, used = 0;
    for (size_t i = 0; i < count; i++)
        total += builders[i].nodes.count;
    px_string *names = px_array(total, sizeof *names);
    if (!names)
        return false;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < builders[i].nodes.count; j++)
            names[used++] = builders[i].nodes.items[j];
    px_sort(names, used, sizeof *names, compare_names);
    bool sound = px_strings_merge(&rows->nodes, &(px_strings){.items = names, .count = used});
    free(names);
    return sound;
}

static int compare_sites(const void *a, const void *b) {
    const px_site *x = a, *y = b;
    return PX_ORDER(px_pair(x->node, x->cmg), px_pair(y->node, y->cmg));
}

/* Numbers the sites in order of arrival. */
static bool add_places(const px_builder *builder, const uint32_t *node_of, px_rows *rows, px_map *index,
                       size_t *site_capacity) {
    const px_draft_place *previous = NULL;
    uint32_t site = PX_NONE;
    for (size_t i = 0; i < builder->place_count; previous = &builder->places[i++]) {
        const px_draft_place *draft = &builder->places[i];
        if (draft->node == PX_NONE || draft->place.site == PX_NONE) {
            site = PX_NONE;
        } else if (!previous || previous->node != draft->node || previous->place.site != draft->place.site) {
            px_site found = {node_of[draft->node], draft->place.site};
            site = px_map_get(index, px_pair(found.node, found.cmg));
            if (site == PX_NONE) {
                site = (uint32_t)rows->site_count;
                if (!PX_RESERVE(rows->sites, *site_capacity, rows->site_count + 1) ||
                    !px_map_put(index, px_pair(found.node, found.cmg), site))
                    return false;
                rows->sites[rows->site_count++] = found;
            }
        }
        rows->places[rows->place_count] = draft->place;
        rows->places[rows->place_count++].site = site;
    }
    return true;
}

static bool gather_places(const px_builder *builder, px_rows *rows, px_map *index, size_t *site_capacity) {
    const px_strings *own = &builder->nodes;
    uint32_t *node_of = px_array(own->count, sizeof *node_of);
    for (size_t i = 0; node_of && i < own->count; i++)
        node_of[i] = px_strings_find(&rows->nodes, own->items[i].text, own->items[i].length);
    bool sound = node_of && add_places(builder, node_of, rows, index, site_capacity);
    free(node_of);
    return sound;
}

static bool sort_sites(px_rows *rows, const px_map *index) {
    uint32_t *sorted_id = px_array(rows->site_count, sizeof *sorted_id);
    if (!sorted_id)
        return false;
    px_sort(rows->sites, rows->site_count, sizeof *rows->sites, compare_sites);
    for (uint32_t i = 0; i < rows->site_count; i++)
        sorted_id[px_map_get(index, px_pair(rows->sites[i].node, rows->sites[i].cmg))] = i;
    for (size_t i = 0; i < rows->place_count; i++)
        if (rows->places[i].site != PX_NONE)
            rows->places[i].site = sorted_id[rows->places[i].site];
    free(sorted_id);
    return true;
}

static bool count_sharing(px_rows *rows) {
    struct {
        uint64_t owner, cores[2];
        bool owned, shared;
    } *sites = px_zeroed(rows->site_count, sizeof *sites);
    if (!sites)
        return false;
    for (size_t i = 0; i < rows->place_count; i++) {
        const px_place *place = &rows->places[i];
        uint32_t site = place->site;
        if (site == PX_NONE)
            continue;
        uint64_t owner = px_pair(place->spawn, place->process);
        if (sites[site].owned && sites[site].owner != owner && !sites[site].shared) {
            sites[site].shared = true;
            rows->shared_sites++;
        }
        sites[site].owner = owner;
        sites[site].owned = true;
        if (place->core < 128) {
            rows->shared_cores += sites[site].cores[place->core / 64] >> place->core % 64 & 1;
            sites[site].cores[place->core / 64] |= (uint64_t)1 << place->core % 64;
        }
    }
    free(sites);
    return true;
}

static uint64_t thread_key(const void *item) {
    const px_place *place = item;
    return px_pair(place->process, place->thread);
}

static uint64_t spawn_key(const void *item) {
    return ((const px_place *)item)->spawn;
}

static bool sort_places(px_rows *rows) {
    return px_sort_by(rows->places, rows->place_count, sizeof *rows->places, thread_key) &&
           px_sort_by(rows->places, rows->place_count, sizeof *rows->places, spawn_key);
}

static proffx_status refuse_duplicate(const px_builder *builders, size_t count, const px_place *twice,
                                      proffx_error *error) {
    uint32_t line = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < builders[i].place_count; j++)
            if (px_place_compare(&builders[i].places[j].place, twice) == 0)
                line = builders[i].places[j].line;
    return px_fail_at(error, PROFFX_ERROR_INPUT, builders->file, line,
                      "duplicate placement of thread %u of process %u; use the profiler's own file",
                      twice->thread, twice->process);
}

proffx_status px_assemble_places(const px_builder *builders, size_t count, px_rows *rows,
                                 proffx_error *error) {
    size_t total = 0, site_capacity = 0;
    for (size_t i = 0; i < count; i++)
        total += builders[i].place_count;
    if (total == 0)
        return PROFFX_OK;
    px_map index = {0};
    rows->places = px_array(total, sizeof *rows->places);
    bool sound = rows->places && sort_nodes(builders, count, rows);
    for (size_t i = 0; sound && i < count; i++)
        sound = gather_places(&builders[i], rows, &index, &site_capacity);
    sound = sound && sort_sites(rows, &index) && count_sharing(rows) && sort_places(rows);
    px_map_clear(&index);
    if (!sound)
        return px_no_memory(error);
    for (size_t i = 1; i < rows->place_count; i++)
        if (px_place_compare(&rows->places[i - 1], &rows->places[i]) == 0)
            return refuse_duplicate(builders, count, &rows->places[i], error);
    return PROFFX_OK;
}
