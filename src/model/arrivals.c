#include "model/arrivals.h"

#include "base/memory.h"

enum { SEEN_WORDS = 4096 };

static bool make_room(px_arrivals *arrivals, uint32_t region) {
    if (!arrivals->seen)
        arrivals->seen = px_zeroed(SEEN_WORDS, sizeof *arrivals->seen);
    if (!arrivals->seen || !PX_RESERVE(arrivals->pairs, arrivals->capacity, arrivals->count + 1) ||
        !PX_RESERVE(arrivals->latest, arrivals->region_capacity, (size_t)region + 1))
        return false;
    while (arrivals->region_count <= region)
        arrivals->latest[arrivals->region_count++] = 0;
    return true;
}

static void turn_to(px_arrivals *arrivals, uint32_t process) {
    uint64_t *word = &arrivals->seen[process / 64 % SEEN_WORDS], bit = (uint64_t)1 << process % 64;
    arrivals->process = process;
    arrivals->returned = *word & bit;
    *word |= bit;
}

static uint32_t look_up(px_arrivals *arrivals, uint64_t pair) {
    while (arrivals->index.count < arrivals->count)
        if (px_map_number(&arrivals->index, arrivals->pairs[arrivals->index.count]) == PX_NONE)
            return PX_NONE;
    return px_map_number(&arrivals->index, pair);
}

uint32_t px_arrivals_number(px_arrivals *arrivals, uint32_t region, uint32_t process) {
    uint64_t pair = px_pair(region, process);
    if (!make_room(arrivals, region))
        return PX_NONE;
    uint32_t *latest = &arrivals->latest[region];
    if (*latest && arrivals->pairs[*latest - 1] == pair)
        return *latest - 1;
    if (process != arrivals->process || arrivals->count == 0)
        turn_to(arrivals, process);
    uint32_t number = arrivals->returned ? look_up(arrivals, pair) : (uint32_t)arrivals->count;
    if (number == arrivals->count)
        arrivals->pairs[arrivals->count++] = pair;
    *latest = number + 1;
    return number;
}

void px_arrivals_clear(px_arrivals *arrivals) {
    free(arrivals->pairs);
    free(arrivals->latest);
    free(arrivals->seen);
    px_map_clear(&arrivals->index);
    *arrivals = (px_arrivals){0};
}
