#include "model/folder.h"

#include "base/memory.h"

#include <string.h>

px_column_list px_list_columns(const px_header *header, uint32_t mask) {
    px_column_list list = {0};
    for (int i = 0; i < header->column_count; i++)
        if (mask >> i & 1)
            list.items[list.count++] = i;
    return list;
}

void px_folder_init(px_folder *folder, const px_header *header, const px_filter *filter) {
    *folder = (px_folder){.summed = px_list_columns(header, filter->sums),
                          .peaked = px_list_columns(header, filter->largests)};
    folder->width = (size_t)folder->summed.count + (size_t)folder->peaked.count;
    folder->threaded = px_list_columns(header, folder->width ? filter->columns : 0);
    const px_rows *like = filter->like;
    if (!folder->width || !like || !like->folds.count)
        return;
    folder->expected = like->folds.count + like->region_count;
    folder->slots = like->thread_ids[like->thread_id_count - 1] + 1;
    folder->width += folder->slots * (size_t)folder->threaded.count;
}

bool px_folder_add_group(px_folder *folder) {
    if (!PX_RESERVE(folder->records, folder->capacity,
                    PX_MAX(folder->count + 1, folder->expected) * folder->width))
        return false;
    memset(folder->records + folder->count++ * folder->width, 0, folder->width * sizeof *folder->records);
    return true;
}

bool px_folder_widen(px_folder *folder, uint32_t thread) {
    size_t slots = thread ? (thread | 3) + 1 : 1, columns = (size_t)folder->threaded.count;
    size_t head = folder->width - columns * folder->slots, width = head + columns * slots;
    uint64_t *records = px_zeroed(folder->count, width * sizeof *records);
    if (!records)
        return false;
    for (size_t group = 0; group < folder->count; group++) {
        const uint64_t *from = folder->records + group * folder->width;
        memcpy(records + group * width, from, head * sizeof *from);
        for (size_t i = 0; i < columns; i++)
            memcpy(records + group * width + head + i * slots, from + head + i * folder->slots,
                   folder->slots * sizeof *from);
    }
    free(folder->records);
    folder->records = records;
    folder->capacity = folder->count * width;
    folder->slots = slots;
    folder->width = width;
    return true;
}

void px_folder_total(px_folder *folder, uint32_t group, const uint64_t *counts) {
    for (int i = 0; i < folder->summed.count; i++)
        folder->records[group * folder->width + (size_t)i] = counts[folder->summed.items[i]];
}

/* Returns the end of the arrays. */
static uint64_t *lay_out(uint64_t **arrays, const px_column_list *columns, uint64_t *next, size_t length) {
    for (int i = 0; i < columns->count; i++, next += length)
        arrays[columns->items[i]] = next;
    return next;
}

bool px_folds_allocate(px_rows *rows, const px_folder *folder, size_t ranks, size_t thread_rows) {
    px_folds *folds = &rows->folds;
    size_t rank_bytes = (2 + (size_t)folder->summed.count + (size_t)folder->peaked.count) * sizeof(uint64_t);
    folds->storage = px_zeroed(ranks, rank_bytes);
    rows->storage = px_array(thread_rows, (size_t)folder->threaded.count * sizeof(uint64_t));
    if (!folds->storage || !rows->storage)
        return false;
    folds->ranks = folds->storage;
    folds->threads = folds->ranks + ranks;
    lay_out(folds->largests, &folder->peaked,
            lay_out(folds->sums, &folder->summed, folds->threads + ranks, ranks), ranks);
    lay_out(rows->columns, &folder->threaded, rows->storage, thread_rows);
    px_prefault(folds->storage, ranks * rank_bytes);
    px_prefault(rows->storage, thread_rows * (size_t)folder->threaded.count * sizeof(uint64_t));
    return true;
}

/* A row for each bit of `all`; those of `own` are filled. */
static void copy_threads(uint64_t *row, const uint64_t *slots, uint64_t all, uint64_t own) {
    for (; all; all &= all - 1, row++)
        if (own & all & -all)
            *row = slots[__builtin_ctzll(all)];
}

void px_folds_add(px_rows *rows, const px_folder *folder, uint32_t group, const uint64_t *balance,
                  uint64_t threads) {
    px_folds *folds = &rows->folds;
    size_t last = folds->count - 1;
    const uint64_t *value = folder->records + group * folder->width;
    for (int i = 0; i < folder->summed.count; i++, value++)
        folds->sums[folder->summed.items[i]][last] += *value - balance[folder->summed.items[i]];
    for (int i = 0; i < folder->peaked.count; i++, value++) {
        uint64_t *largest = &folds->largests[folder->peaked.items[i]][last];
        *largest = PX_MAX(*largest, *value);
    }
    for (int i = 0; i < folder->threaded.count; i++, value += folder->slots)
        copy_threads(rows->columns[folder->threaded.items[i]] + rows->count, value, folds->threads[last],
                     threads);
}

bool px_folds_alike(const px_rows *a, const px_rows *b) {
    size_t bytes = a->folds.count * sizeof(uint64_t);
    bool alike = a->folds.storage && b->folds.storage && a->folds.count == b->folds.count &&
                 a->region_count == b->region_count;
    for (size_t i = 0; alike && i < a->region_count; i++)
        alike = px_region_compare(&a->regions[i], &b->regions[i]) == 0;
    return alike && memcmp(a->folds.ranks, b->folds.ranks, bytes) == 0 &&
           memcmp(a->folds.threads, b->folds.threads, bytes) == 0;
}
