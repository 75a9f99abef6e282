/* How Linux numbers the cores of a chip that has CMGs. */
#ifndef PX_CORE_LAYOUT_H
#define PX_CORE_LAYOUT_H

#include "base/map.h"

/* All are 0 for another chip. */
typedef struct px_core_layout {
    uint32_t cmgs, cores_per_cmg;
    uint32_t first_core; /* of those that compute, on a node that keeps some for the system */
} px_core_layout;

/* `cores` is one more than the node's highest number. PX_NONE for a core of the system. */
static inline uint32_t px_cmg_of(const px_core_layout *layout, uint32_t cores, uint64_t core) {
    uint32_t first = cores > layout->cmgs * layout->cores_per_cmg ? layout->first_core : 0;
    uint32_t size = layout->cmgs && cores > first ? (cores - first) / layout->cmgs : 0;
    return size && core >= first && core < cores ? (uint32_t)((core - first) / size) : PX_NONE;
}

#endif
