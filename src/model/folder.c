#include "model/folder.h"

#include "base/memory.h"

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
    const px_rows *like = filter->like;
    if (!px_folder_folds(folder) || !like || !like->folds.count)
        return;
    folder->expected = like->folds.count + like->region_count;
    folder->lone = px_has_lone_threads(like);
    if (!folder->lone)
        return;
    folder->summed = px_list_columns(header, filter->sums | filter->largests | filter->columns);
    folder->peaked.count = 0;
}

void px_folder_clear(px_folder *folder) {
    for (int i = 0; i < PX_MAX_COLUMNS; i++) {
        free(folder->totals[i]);
        free(folder->largests[i]);
    }
    *folder = (px_folder){0};
}

static bool grow_arrays(uint64_t **arrays, int count, size_t capacity, size_t wanted) {
    for (int i = 0; i < count; i++)
        if (!px_grow(&arrays[i], &(size_t){capacity}, wanted, sizeof **arrays))
            return false;
    return true;
}

static bool grow(px_folder *folder) {
    size_t wanted = PX_MAX(PX_MAX(2 * folder->capacity, folder->expected), 64);
    bool sound = grow_arrays(folder->totals, folder->summed.count, folder->capacity, wanted) &&
                 grow_arrays(folder->largests, folder->peaked.count, folder->capacity, wanted);
    folder->capacity = sound ? wanted : folder->capacity;
    return sound;
}

bool px_folder_add_group(px_folder *folder, uint32_t group) {
    if (group >= folder->capacity && !grow(folder))
        return false;
    for (int i = 0; i < folder->summed.count; i++)
        folder->totals[i][group] = 0;
    for (int i = 0; i < folder->peaked.count; i++)
        folder->largests[i][group] = 0;
    return true;
}
