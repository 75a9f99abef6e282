#include "base/memory.h"

#include <malloc.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Large arrays are read in any order, and with small pages nearly each step then misses the TLB. */
static void *on_huge_pages(void *bytes, size_t size) {
    enum { LEAST_BYTES = 4 << 20 };
    if (bytes && size >= LEAST_BYTES) {
        /* Its first page too, since realloc cannot move a mapping that is advised in part. */
        size_t before = (uintptr_t)bytes % (size_t)sysconf(_SC_PAGESIZE);
        madvise((char *)bytes - before, before + malloc_usable_size(bytes), MADV_HUGEPAGE);
    }
    return bytes;
}

void *px_sparse_array(size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes))
        return NULL;
    return malloc(bytes ? bytes : 1);
}

void *px_array(size_t count, size_t size) {
    return on_huge_pages(px_sparse_array(count, size), count * size);
}

void *px_zeroed(size_t count, size_t size) {
    return on_huge_pages(calloc(count ? count : 1, size), count * size);
}

void px_prefault(void *bytes, size_t size) {
#ifdef MADV_POPULATE_WRITE
    size_t page = (size_t)sysconf(_SC_PAGESIZE), skipped = -(uintptr_t)bytes % page;
    if (size >= skipped + 4 * page)
        madvise((char *)bytes + skipped, size - skipped, MADV_POPULATE_WRITE);
#else
    (void)bytes, (void)size;
#endif
}

void px_release_freed(void) {
    malloc_trim(0);
}

bool px_grow(void *pointer, size_t *capacity, size_t needed, size_t size) {
    size_t wanted = PX_MAX(PX_MAX(needed, *capacity * 2), 8), bytes;
    if (__builtin_mul_overflow(wanted, size, &bytes))
        return false;
    void *items;
    memcpy(&items, pointer, sizeof items);
    items = on_huge_pages(realloc(items, bytes), bytes);
    if (!items)
        return false;
    memcpy(pointer, &items, sizeof items);
    *capacity = wanted;
    return true;
}

void px_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    if (count > 1)
        qsort(items, count, size, compare);
}

size_t px_sort_distinct(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    char *bytes = items;
    size_t kept = 0;
    px_sort(items, count, size, compare);
    for (size_t i = 0; i < count; i++)
        if (kept == 0 || compare(bytes + (kept - 1) * size, bytes + i * size) != 0)
            memmove(bytes + kept++ * size, bytes + i * size, size);
    return kept;
}

int px_compare_u32(const void *a, const void *b) {
    return PX_ORDER(*(const uint32_t *)a, *(const uint32_t *)b);
}

size_t px_sort_ids(uint32_t *ids, size_t count) {
    return px_sort_distinct(ids, count, sizeof *ids, px_compare_u32);
}

static void sort_by_byte(const px_keyed *from, px_keyed *to, size_t count, unsigned shift) {
    size_t starts[256 + 1] = {0};
    for (size_t i = 0; i < count; i++)
        starts[1 + (uint8_t)(from[i].key >> shift)]++;
    for (size_t i = 1; i < 256; i++)
        starts[i] += starts[i - 1];
    for (size_t i = 0; i < count; i++)
        to[starts[(uint8_t)(from[i].key >> shift)]++] = from[i];
}

bool px_sort_keyed(px_keyed *items, size_t count) {
    uint64_t varying = 0;
    for (size_t i = 1; i < count; i++)
        varying |= items[i].key ^ items[0].key;
    if (!varying)
        return true;
    px_keyed *spare = px_zeroed(count, sizeof *spare), *from = items;
    if (!spare)
        return false;
    for (unsigned shift = 0; shift < 64; shift += 8) {
        if ((uint8_t)(varying >> shift) == 0)
            continue;
        px_keyed *to = from == items ? spare : items;
        sort_by_byte(from, to, count, shift);
        from = to;
    }
    if (from != items)
        memcpy(items, from, count * sizeof *items);
    free(spare);
    return true;
}

bool px_sort_by(void *items, size_t count, size_t size, uint64_t (*key_of)(const void *item)) {
    px_keyed *order = px_array(count, sizeof *order);
    char *copy = px_array(count, size), *bytes = items;
    for (size_t i = 0; order && i < count; i++)
        order[i] = (px_keyed){key_of(bytes + i * size), i};
    bool sound = order && copy && px_sort_keyed(order, count);
    if (sound && count)
        memcpy(copy, items, count * size);
    for (size_t i = 0; sound && i < count; i++)
        memcpy(bytes + i * size, copy + order[i].value * size, size);
    free(order);
    free(copy);
    return sound;
}
