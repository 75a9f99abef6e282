#ifndef PX_MEMORY_H
#define PX_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define PX_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define PX_MIN(a, b) ((a) < (b) ? (a) : (b))
#define PX_MAX(a, b) ((a) > (b) ? (a) : (b))
/* -1, 0 or 1. */
#define PX_ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* To and from the order in which the lowest byte is first. */
static inline uint64_t px_low_byte_first(uint64_t word) {
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return word;
}

/* Room for `count` items, uninitialised or zeroed. NULL only on failure, even when `count` is 0. */
void *px_array(size_t count, size_t size);
void *px_zeroed(size_t count, size_t size);
/* px_array for room of which much may never be touched, and then costs no memory. */
void *px_sparse_array(size_t count, size_t size);
/* Says that the bytes are about to be written, since mapping their pages at once is cheaper than a fault for
 * each. It changes no content, and where the kernel cannot do it nothing happens. */
void px_prefault(void *bytes, size_t size);
/* Hands freed pages back. What another thread freed is otherwise of no use to this one's allocations. */
void px_release_freed(void);

/* Makes the array at `*pointer` hold at least `needed` items. On failure it stays as it was. */
bool px_grow(void *pointer, size_t *capacity, size_t needed, size_t size);
#define PX_RESERVE(items, capacity, needed)                                                                  \
    ((needed) <= (capacity) ? true : px_grow(&(items), &(capacity), needed, sizeof *(items)))

/* qsort, but a NULL array of no items is allowed. */
void px_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));
/* Sorts, keeps the first of equal items, and returns how many are left. */
size_t px_sort_distinct(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));
int px_compare_u32(const void *a, const void *b);
/* px_sort_distinct for ids. */
size_t px_sort_ids(uint32_t *ids, size_t count);

typedef struct px_keyed {
    uint64_t key, value;
} px_keyed;

/* Sorts by key in linear time; equal keys keep their order. False when out of memory. */
bool px_sort_keyed(px_keyed *items, size_t count);
/* The same for items of any size, which `key_of` gives a key. */
bool px_sort_by(void *items, size_t count, size_t size, uint64_t (*key_of)(const void *item));

#endif
