#include "formats/stacks/memo.h"

#include "base/memory.h"

#include <string.h>

enum { BYTES_A_SLOT = 256, MOST_SLOTS = 1 << 18, MOST_PATHS = 1 << 17, MOST_NAMES = 1 << 21 };

/* One text on one track, which has a single place among the slots. It is free while its weight is 0. */
typedef struct px_memo_slot {
    uint64_t weight;
    uint32_t track, path;
} slot;

typedef struct px_memo_path {
    uint32_t first, depth, lines;
    px_code_line line;
    bool has_callers;
} path;

bool px_memo_open(px_memo *memo, px_stacks_tally *tally, uint64_t size) {
    *memo = (px_memo){.tally = tally, .slot_count = 4};
    while (memo->slot_count < PX_MIN(size / BYTES_A_SLOT, MOST_SLOTS))
        memo->slot_count *= 2;
    memo->slots = px_zeroed(memo->slot_count, sizeof *memo->slots);
    return memo->slots != NULL;
}

static bool drop(px_memo *memo, slot *old) {
    if (!old->weight)
        return true;
    const path *known = &memo->paths[old->path];
    px_stack stack = {memo->names + known->first, known->depth, known->has_callers, known->line};
    uint64_t weight = old->weight;
    old->weight = 0;
    return px_tally_weigh(memo->tally, old->track, &stack, weight);
}

bool px_memo_flush(px_memo *memo) {
    for (size_t i = 0; i < memo->slot_count; i++)
        if (!drop(memo, &memo->slots[i]))
            return false;
    px_map_clear(&memo->path_of);
    memo->name_count = 0;
    return true;
}

bool px_memo_learn(px_memo *memo, uint64_t hash, const px_stack *stack, uint32_t lines) {
    if ((memo->path_of.count == MOST_PATHS || memo->name_count > MOST_NAMES) && !px_memo_flush(memo))
        return false;
    size_t index = memo->path_of.count;
    if (!PX_RESERVE(memo->paths, memo->path_capacity, index + 1) ||
        !PX_RESERVE(memo->names, memo->name_capacity, memo->name_count + stack->depth))
        return false;
    memo->paths[index] =
        (path){(uint32_t)memo->name_count, (uint32_t)stack->depth, lines, stack->line, stack->has_callers};
    memcpy(memo->names + memo->name_count, stack->names, stack->depth * sizeof *stack->names);
    memo->name_count += stack->depth;
    return px_map_put(&memo->path_of, hash, (uint32_t)index);
}

/* Common texts are learnt early, so their slots lie together, and stay in the processor's cache. */
static slot *slot_of(const px_memo *memo, uint32_t index, uint32_t track) {
    enum { NEIGHBOURS = 8 };
    uint64_t row = index + px_mix(track / NEIGHBOURS);
    return &memo->slots[(row * NEIGHBOURS + track % NEIGHBOURS) & (memo->slot_count - 1)];
}

bool px_memo_add(px_memo *memo, uint64_t hash, uint32_t track, uint64_t weight, uint32_t *lines) {
    uint32_t index = px_map_get(&memo->path_of, hash);
    *lines = index == PX_NONE ? PX_NONE : memo->paths[index].lines;
    if (index == PX_NONE)
        return true;
    slot *own = slot_of(memo, index, track);
    if ((own->path != index || own->track != track) && !drop(memo, own))
        return false;
    *own = (slot){own->weight + weight, track, index};
    return true;
}

void px_memo_clear(px_memo *memo) {
    free(memo->slots);
    px_map_clear(&memo->path_of);
    free(memo->paths);
    free(memo->names);
}
