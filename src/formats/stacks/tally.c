#include "formats/stacks/tally.h"

#include "base/memory.h"

#include <string.h>

static uint32_t add_node(px_stacks_tally *tally, uint32_t parent, uint32_t name) {
    if (tally->node_count >= PX_NONE ||
        !PX_RESERVE(tally->nodes, tally->node_capacity, tally->node_count + 1))
        return PX_NONE;
    tally->nodes[tally->node_count] = (px_stack_node){parent, name, 0};
    return (uint32_t)tally->node_count++;
}

static uint32_t child_of(px_stacks_tally *tally, uint32_t parent, uint32_t name) {
    uint32_t child = px_map_get(&tally->children, px_pair(parent, name));
    if (child != PX_NONE)
        return child;
    child = add_node(tally, parent, name);
    return child != PX_NONE && px_map_put(&tally->children, px_pair(parent, name), child) ? child : PX_NONE;
}

static px_track *add_track(px_stacks_tally *tally, uint64_t key, const px_sample *sample) {
    uint32_t root = add_node(tally, PX_NONE, PX_NONE);
    if (root == PX_NONE || !PX_RESERVE(tally->tracks, tally->track_capacity, tally->track_count + 1) ||
        !px_map_put(&tally->track_of, key, (uint32_t)tally->track_count))
        return NULL;
    tally->tracks[tally->track_count] = (px_track){.owner = sample->owner,
                                                   .root = root,
                                                   .period = px_weight_of(sample),
                                                   .first = sample->time,
                                                   .last = sample->time,
                                                   .periods_known = true};
    return &tally->tracks[tally->track_count++];
}

/* Owners with equal hashes take consecutive keys. */
static px_track *track_of(px_stacks_tally *tally, const px_sample *sample) {
    const px_owner *owner = &sample->owner;
    uint64_t key = px_mix(px_pair(owner->file, owner->event)) ^ px_pair(owner->pid, owner->tid);
    for (uint32_t index; (index = px_map_get(&tally->track_of, key)) != PX_NONE; key++)
        if (memcmp(&tally->tracks[index].owner, owner, sizeof *owner) == 0)
            return &tally->tracks[index];
    return add_track(tally, key, sample);
}

static bool add_to_line(px_stacks_tally *tally, px_line_weight more) {
    uint64_t key = px_mix(px_pair(more.track, more.line.name)) ^ px_pair(more.line.file, more.line.number);
    for (uint32_t index; (index = px_map_get(&tally->line_of, key)) != PX_NONE; key++) {
        px_line_weight *known = &tally->lines[index];
        if (known->track == more.track && memcmp(&known->line, &more.line, sizeof more.line) == 0) {
            known->weight += more.weight;
            return true;
        }
    }
    if (!PX_RESERVE(tally->lines, tally->line_capacity, tally->line_count + 1) ||
        !px_map_put(&tally->line_of, key, (uint32_t)tally->line_count))
        return false;
    tally->lines[tally->line_count++] = more;
    return true;
}

uint32_t px_tally_count(px_stacks_tally *tally, const px_sample *sample) {
    uint64_t weight = px_weight_of(sample);
    px_track *track = track_of(tally, sample);
    if (!track)
        return PX_NONE;
    tally->weight += weight;
    track->samples++;
    track->weight += weight;
    track->period = track->period == weight ? weight : 0;
    track->first = PX_MIN(sample->time, track->first);
    track->last = PX_MAX(sample->time, track->last);
    track->periods_known &= sample->period != 0;
    return (uint32_t)(track - tally->tracks);
}

bool px_tally_weigh(px_stacks_tally *tally, uint32_t track, const px_stack *stack, uint64_t weight) {
    uint32_t node = tally->tracks[track].root;
    for (size_t i = stack->depth; i-- && node != PX_NONE;)
        node = child_of(tally, node, stack->names[i]);
    if (node == PX_NONE)
        return false;
    tally->nodes[node].weight += weight;
    tally->tracks[track].has_stacks |= stack->has_callers;
    return !stack->line.number || add_to_line(tally, (px_line_weight){track, stack->line, weight});
}

void px_tally_close(px_stacks_tally *tally) {
    px_map_clear(&tally->track_of);
    px_map_clear(&tally->children);
    px_map_clear(&tally->line_of);
}

void px_tally_clear(px_stacks_tally *tally) {
    px_tally_close(tally);
    px_strings_clear(&tally->names);
    free(tally->tracks);
    free(tally->nodes);
    free(tally->lines);
}
