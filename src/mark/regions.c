#include "regions.h"

#include <errno.h>
#include <stdlib.h>

static px_region **find_slot(px_region **slots, size_t capacity, const px_key *key) {
    uint64_t hash = UINT64_C(0xcbf29ce484222325) ^ (uint32_t)key->number;
    for (size_t i = 0; i < key->length; i++)
        hash = (hash * UINT64_C(0x100000001b3)) ^ (unsigned char)key->name[i];
    size_t at = (size_t)((hash * UINT64_C(0x9e3779b97f4a7c15)) >> 32);
    while (slots[at & (capacity - 1)] && !px_key_equal(&slots[at & (capacity - 1)]->key, key))
        at++;
    return &slots[at & (capacity - 1)];
}

static bool make_room(px_regions *regions) {
    if (regions->count < regions->capacity / 2)
        return true;
    size_t capacity = regions->capacity ? 2 * regions->capacity : 16;
    px_region **slots = calloc(capacity, sizeof(px_region *));
    if (!slots)
        return false;
    for (px_region *region = regions->first; region; region = region->next)
        *find_slot(slots, capacity, &region->key) = region;
    free(regions->slots);
    regions->slots = slots;
    regions->capacity = capacity;
    return true;
}

static px_region *add(px_regions *regions, const px_key *key, int event_count) {
    size_t size = sizeof(px_region) + 2 * (size_t)event_count * sizeof(px_reading) + key->length + 1;
    px_region *region = make_room(regions) ? malloc(size) : NULL;
    if (!region)
        return NULL;
    /* Unlike calloc, this takes the page faults now and not inside the region. */
    explicit_bzero(region, size);
    region->start = region->total + event_count;
    px_team_watch_init(&region->team);
    region->key = *key;
    region->key.name = memcpy(region->start + event_count, key->name, key->length);
    *find_slot(regions->slots, regions->capacity, key) = region;
    *(regions->last ? &regions->last->next : &regions->first) = region;
    regions->last = region;
    regions->count++;
    return region;
}

px_region *px_regions_find(const px_regions *regions, const px_key *key) {
    return regions->count ? *find_slot(regions->slots, regions->capacity, key) : NULL;
}

px_region *px_regions_get(px_regions *regions, const px_key *key, int event_count) {
    px_region *region = px_regions_find(regions, key);
    if (!region) {
        int saved_errno = errno;
        region = add(regions, key, event_count);
        errno = saved_errno;
    }
    return region;
}
