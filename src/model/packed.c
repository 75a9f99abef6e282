#include "model/packed.h"

#include "base/memory.h"

static px_packed plan_pack(const uint64_t *counts, size_t count, uint64_t offset) {
    uint64_t varying = 0;
    for (size_t i = 0; i < count; i++)
        varying |= counts[i] ^ counts[0];
    unsigned width = varying ? 8 - (unsigned)__builtin_clzll(varying) / 8 : 0;
    uint64_t mask = width ? UINT64_MAX >> (64 - 8 * width) : 0;
    return (px_packed){counts[0] & ~mask, mask, offset, width};
}

/* Returns the size of the block. Words are moved whole, so the last needs room behind it. */
static size_t plan_packs(px_packed *packs, size_t pack_count, const uint64_t *counts, size_t count) {
    size_t size = pack_count * sizeof *packs;
    for (size_t first = 0; first < count; first += PX_PACK_COUNTS, packs++) {
        size_t own = PX_MIN(count - first, PX_PACK_COUNTS);
        *packs = plan_pack(counts + first, own, size);
        size += own * packs->width;
    }
    return size + sizeof(uint64_t);
}

/* The next count overwrites the high bytes of each. */
static void fill_pack(char *bytes, size_t width, const uint64_t *counts, size_t count) {
    for (size_t i = 0; i < count; i++, bytes += width) {
        uint64_t word = px_low_byte_first(counts[i]);
        memcpy(bytes, &word, sizeof word);
    }
}

px_packed *px_pack_counts(const uint64_t *counts, size_t count) {
    size_t pack_count = (count + PX_PACK_COUNTS - 1) / PX_PACK_COUNTS;
    px_packed *plan = px_array(pack_count, sizeof *plan);
    size_t size = plan ? plan_packs(plan, pack_count, counts, count) : 0;
    px_packed *packed = plan ? px_array(size, 1) : NULL;
    if (packed)
        px_prefault(packed, size);
    for (size_t i = 0, first = 0; packed && i < pack_count; i++, first += PX_PACK_COUNTS) {
        packed[i] = plan[i];
        fill_pack((char *)packed + plan[i].offset, plan[i].width, counts + first,
                  PX_MIN(count - first, PX_PACK_COUNTS));
    }
    free(plan);
    return packed;
}

void px_unpack_counts(const px_packed *packed, size_t first, size_t count, uint64_t *out) {
    for (size_t end = first + count; first < end;) {
        const px_packed pack = packed[first / PX_PACK_COUNTS];
        size_t within = first % PX_PACK_COUNTS, own = PX_MIN(end - first, PX_PACK_COUNTS - within);
        for (size_t i = 0; i < own; i++)
            *out++ = px_unpack(packed, &pack, within + i);
        first += own;
    }
}

/* Equal counts are packed alike, and the packs come first, so unequal sizes show before the bytes are read.
 */
bool px_packed_equal(const px_packed *a, const px_packed *b, size_t count) {
    if (count == 0)
        return true;
    size_t last = (count - 1) / PX_PACK_COUNTS;
    return memcmp(a, b, (last + 1) * sizeof *a) == 0 &&
           memcmp(a, b, a[last].offset + (count - last * PX_PACK_COUNTS) * a[last].width) == 0;
}
