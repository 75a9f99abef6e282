#include "model/ids.h"

#include "base/memory.h"

bool px_list_thread_ids(px_rows *rows, const px_rank_rows *ranks, size_t count, const px_builder *builders,
                        size_t builder_count) {
    size_t capacity = 64, used = 0;
    uint64_t low = 0;
    for (size_t b = 0; b < builder_count; b++)
        capacity += builders[b].high_threads.count;
    rows->thread_ids = px_array(capacity, sizeof *rows->thread_ids);
    if (!rows->thread_ids)
        return false;
    for (size_t i = 0; i < count; i++)
        low |= ranks[i].group.low_threads;
    for (; low; low &= low - 1)
        rows->thread_ids[used++] = (uint32_t)__builtin_ctzll(low);
    for (size_t b = 0; b < builder_count; b++) {
        const px_map *high = &builders[b].high_threads;
        for (size_t i = 0; i < high->capacity; i++)
            if (high->values[i] != PX_NONE)
                rows->thread_ids[used++] = (uint32_t)high->keys[i];
    }
    rows->thread_id_count = px_sort_ids(rows->thread_ids, used);
    return true;
}

static uint64_t key_of(const px_rows *rows, const px_rank_rows *rank) {
    return px_pair(rows->regions[rank->group.region].spawn, rank->group.process);
}

/* Every (spawn, process), some of them repeated; returns how many. Regions mostly have the same ranks, so a
 * rank is left out if the region before has it in the same place. */
static size_t list_keys(const px_rows *rows, const px_rank_rows *ranks, size_t count, px_keyed *keys) {
    size_t used = 0;
    for (size_t i = 0, first = 0, before = 0; i < count; i++) {
        if (ranks[i].group.region != ranks[first].group.region) {
            before = i - first;
            first = i;
        }
        if (!before || key_of(rows, &ranks[i]) != key_of(rows, &ranks[i - before]))
            keys[used++] = (px_keyed){key_of(rows, &ranks[i]), 0};
    }
    return used;
}

static bool keep_processes(px_rows *rows, const px_keyed *sorted, size_t count) {
    rows->process_ids = px_array(count, sizeof *rows->process_ids);
    for (size_t i = 0; rows->process_ids && i < count; i++) {
        if (i && sorted[i].key == sorted[i - 1].key)
            continue;
        rows->process_ids[rows->process_id_count++] = (uint32_t)sorted[i].key;
        rows->process_count += sorted[i].key >> 32 == 0;
    }
    if (rows->process_count < rows->process_id_count)
        rows->process_id_count = px_sort_ids(rows->process_ids, rows->process_id_count);
    return rows->process_ids != NULL;
}

static const px_place *find_idle(const px_rows *rows, const px_keyed *sorted, size_t count) {
    for (size_t i = 0, next = 0; i < rows->place_count; i++) {
        uint64_t key = px_pair(rows->places[i].spawn, rows->places[i].process);
        while (next < count && sorted[next].key < key)
            next++;
        if (next == count || sorted[next].key != key)
            return &rows->places[i];
    }
    return NULL;
}

bool px_list_process_ids(px_rows *rows, const px_rank_rows *ranks, size_t count, const px_place **idle) {
    px_keyed *keys = px_array(count, sizeof *keys);
    size_t used = keys ? list_keys(rows, ranks, count, keys) : 0;
    bool sound = keys && px_sort_keyed(keys, used) && keep_processes(rows, keys, used);
    *idle = sound ? find_idle(rows, keys, used) : NULL;
    free(keys);
    return sound;
}
