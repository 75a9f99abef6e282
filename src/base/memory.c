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

enum { MOST_DIGIT_BITS = 11 };

/* Keys are mostly pairs of small ids. Closing the gap between their halves leaves fewer digits to sort by. */
typedef struct digit {
    unsigned gap, shift, bits;
} digit;

static inline size_t digit_of(uint64_t key, digit place) {
    uint64_t closed = (key >> 32 << 32 | (uint32_t)(key << place.gap)) >> place.gap;
    return closed >> place.shift & ((1u << place.bits) - 1);
}

static void sort_by_digit(const px_keyed *from, px_keyed *to, size_t count, digit place) {
    size_t starts[(1 << MOST_DIGIT_BITS) + 1];
    memset(starts, 0, ((1u << place.bits) + 1) * sizeof *starts);
    for (size_t i = 0; i < count; i++)
        starts[1 + digit_of(from[i].key, place)]++;
    for (size_t i = 1; i < 1u << place.bits; i++)
        starts[i] += starts[i - 1];
    for (size_t i = 0; i < count; i++)
        to[starts[digit_of(from[i].key, place)]++] = from[i];
}

/* `varying` has the bits in which keys differ. Returns the one of the two arrays that is sorted. */
static px_keyed *sort_by_digits(px_keyed *from, px_keyed *to, size_t count, uint64_t varying) {
    unsigned gap = (uint32_t)varying ? (unsigned)__builtin_clz((uint32_t)varying) : 32;
    unsigned bits = 64 - (unsigned)__builtin_clzll(varying) - (varying >> 32 ? gap : 0);
    unsigned passes = (bits + MOST_DIGIT_BITS - 1) / MOST_DIGIT_BITS;
    for (digit place = {gap, 0, (bits + passes - 1) / passes}; place.shift < bits;
         place.shift += place.bits) {
        px_keyed *sorted = to;
        sort_by_digit(from, sorted, count, place);
        to = from;
        from = sorted;
    }
    return from;
}

bool px_sort_keyed(px_keyed *items, size_t count) {
    uint64_t varying = 0;
    for (size_t i = 1; i < count; i++)
        varying |= items[i].key ^ items[0].key;
    if (!varying)
        return true;
    px_keyed *spare = px_array(count, sizeof *spare);
    if (!spare)
        return false;
    px_prefault(spare, count * sizeof *spare);
    if (sort_by_digits(items, spare, count, varying) == spare)
        memcpy(items, spare, count * sizeof *items);
    free(spare);
    return true;
}

static bool is_sorted(const char *bytes, size_t count, size_t size, uint64_t (*key_of)(const void *item)) {
    for (size_t i = 1; i < count; i++)
        if (key_of(bytes + (i - 1) * size) > key_of(bytes + i * size))
            return false;
    return true;
}

static bool rearrange(char *bytes, const px_keyed *order, size_t count, size_t size) {
    enum { AHEAD = 16 };
    char *copy = px_array(count, size);
    if (!copy)
        return false;
    px_prefault(copy, count * size);
    memcpy(copy, bytes, count * size);
    for (size_t i = 0; i < count; i++) {
        const char *later = copy + order[PX_MIN(i + AHEAD, count - 1)].value * size;
        __builtin_prefetch(later);
        __builtin_prefetch(later + size - 1);
        memcpy(bytes + i * size, copy + order[i].value * size, size);
    }
    free(copy);
    return true;
}

bool px_sort_by(void *items, size_t count, size_t size, uint64_t (*key_of)(const void *item)) {
    char *bytes = items;
    if (is_sorted(bytes, count, size, key_of))
        return true;
    px_keyed *order = px_array(count, sizeof *order);
    for (size_t i = 0; order && i < count; i++)
        order[i] = (px_keyed){key_of(bytes + i * size), i};
    bool sound = order && px_sort_keyed(order, count) && rearrange(bytes, order, count, size);
    free(order);
    return sound;
}
