/* A hash map from 64-bit keys to dense indices. A zeroed map is empty. */
#ifndef PX_MAP_H
#define PX_MAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PX_NONE UINT32_MAX

typedef struct px_map {
    uint64_t *keys;
    uint32_t *values; /* PX_NONE marks a free slot */
    size_t count, capacity;
} px_map;

/* PX_NONE if absent. */
uint32_t px_map_get(const px_map *map, uint64_t key);
/* Adds or replaces. False when out of memory. */
bool px_map_put(px_map *map, uint64_t key, uint32_t value);
/* Numbers the keys in order of arrival. PX_NONE when out of memory. */
uint32_t px_map_number(px_map *map, uint64_t key);
void px_map_clear(px_map *map);

static inline uint64_t px_pair(uint32_t high, uint32_t low) {
    return (uint64_t)high << 32 | low;
}

static inline uint64_t px_mix(uint64_t key) {
    key = (key ^ key >> 31) * 0x9e3779b97f4a7c15u;
    key = (key ^ key >> 29) * 0xbf58476d1ce4e5b9u;
    return key ^ key >> 32;
}

#endif
