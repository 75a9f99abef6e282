#include "base/memory.h"

#include <stdint.h>
#include <string.h>

void *px_array(size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes))
        return NULL;
    return malloc(bytes ? bytes : 1);
}

void *px_zeroed(size_t count, size_t size) {
    return calloc(count ? count : 1, size);
}

bool px_grow(void *pointer, size_t *capacity, size_t needed, size_t size) {
    size_t wanted = PX_MAX(PX_MAX(needed, *capacity * 2), 8), bytes;
    if (__builtin_mul_overflow(wanted, size, &bytes))
        return false;
    void *items;
    memcpy(&items, pointer, sizeof items);
    items = realloc(items, bytes);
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

int px_compare_u32(const void *a, const void *b) {
    return PX_ORDER(*(const uint32_t *)a, *(const uint32_t *)b);
}
