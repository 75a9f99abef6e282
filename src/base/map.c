#include "base/map.h"

#include "base/memory.h"

#include <string.h>

static size_t find_slot(const px_map *map, uint64_t key) {
    size_t slot = px_mix(key) & (map->capacity - 1);
    while (map->values[slot] != PX_NONE && map->keys[slot] != key)
        slot = (slot + 1) & (map->capacity - 1);
    return slot;
}

uint32_t px_map_get(const px_map *map, uint64_t key) {
    return map->capacity ? map->values[find_slot(map, key)] : PX_NONE;
}

static bool enlarge(px_map *map) {
    px_map larger = {.count = map->count, .capacity = map->capacity ? map->capacity * 4 : 16};
    larger.keys = px_zeroed(larger.capacity, sizeof *larger.keys);
    larger.values = px_array(larger.capacity, sizeof *larger.values);
    if (!larger.keys || !larger.values) {
        px_map_clear(&larger);
        return false;
    }
    memset(larger.values, 0xff, larger.capacity * sizeof *larger.values);
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->values[i] == PX_NONE)
            continue;
        size_t slot = find_slot(&larger, map->keys[i]);
        larger.keys[slot] = map->keys[i];
        larger.values[slot] = map->values[i];
    }
    px_map smaller = *map;
    *map = larger;
    px_map_clear(&smaller);
    return true;
}

bool px_map_put(px_map *map, uint64_t key, uint32_t value) {
    if (map->count * 4 >= map->capacity * 3 && !enlarge(map))
        return false;
    size_t slot = find_slot(map, key);
    map->count += map->values[slot] == PX_NONE;
    map->keys[slot] = key;
    map->values[slot] = value;
    return true;
}

uint32_t px_map_number(px_map *map, uint64_t key) {
    uint32_t id = px_map_get(map, key), next = (uint32_t)map->count;
    return id != PX_NONE ? id : px_map_put(map, key, next) ? next : PX_NONE;
}

void px_map_clear(px_map *map) {
    free(map->keys);
    free(map->values);
    *map = (px_map){0};
}
