/* Counts without the bytes that they share with their neighbours. Ranks and threads mostly count alike, so
 * about three bytes of eight remain:
 *
 *     counts   0x01a2b3c4d5   0x01a2b31234   0x01a2b3ffff
 *     a pack   base 0x01a2b30000, width 2:   c4d5 1234 ffff
 */
#ifndef PX_PACKED_H
#define PX_PACKED_H

#include "base/memory.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { PX_PACK_COUNTS = 128 };

/* An array of these, one for each PX_PACK_COUNTS counts, is followed by their bytes. */
typedef struct px_packed {
    uint64_t base, mask;
    uint64_t offset; /* of its bytes, from the start of the array */
    uint64_t width;
} px_packed;

/* One block, to free. NULL when out of memory. */
px_packed *px_pack_counts(const uint64_t *counts, size_t count);

static inline uint64_t px_unpack(const px_packed *packed, const px_packed *pack, size_t within) {
    uint64_t word;
    memcpy(&word, (const char *)packed + pack->offset + within * pack->width, sizeof word);
    return pack->base | (px_low_byte_first(word) & pack->mask);
}

static inline uint64_t px_packed_at(const px_packed *packed, size_t index) {
    return px_unpack(packed, &packed[index / PX_PACK_COUNTS], index % PX_PACK_COUNTS);
}

/* Gives `count` of them from `first` on. */
void px_unpack_counts(const px_packed *packed, size_t first, size_t count, uint64_t *out);
/* Of two that each hold `count`. */
bool px_packed_equal(const px_packed *a, const px_packed *b, size_t count);

#endif
