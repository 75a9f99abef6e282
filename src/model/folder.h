/* Keeps a file's counts rank by rank as it streams by, for the analyses: an array for each column that is
 * summed or peaked, with a value for each group in order of arrival.
 *
 * A sum costs nothing per row, since it is the file's total less the balance that verifying leaves. */
#ifndef PX_FOLDER_H
#define PX_FOLDER_H

#include "model/run.h"

typedef struct px_column_list {
    int items[PX_MAX_COLUMNS], count;
} px_column_list;

px_column_list px_list_columns(const px_header *header, uint32_t mask);

/* A zeroed folder folds nothing. */
typedef struct px_folder {
    px_column_list summed, peaked;
    uint64_t *totals[PX_MAX_COLUMNS], *largests[PX_MAX_COLUMNS]; /* in the order of those lists */
    size_t capacity;
    /* The like run has one thread in each rank. If this one has too, a sum is every kind of count. */
    bool lone;
    size_t expected; /* groups, going by a like run: growing step by step would leave holes */
} px_folder;

/* Threads are told apart by a bit each. */
enum { PX_MOST_FOLDED_THREADS = 64 };

void px_folder_init(px_folder *folder, const px_header *header, const px_filter *filter);
void px_folder_clear(px_folder *folder);
/* `group` is the next one. False when out of memory. */
bool px_folder_add_group(px_folder *folder, uint32_t group);

static inline bool px_folder_folds(const px_folder *folder) {
    return folder->summed.count || folder->peaked.count;
}

static inline void px_folder_total(px_folder *folder, uint32_t group, const uint64_t *counts) {
    for (int i = 0; i < folder->summed.count; i++)
        folder->totals[i][group] = counts[folder->summed.items[i]];
}

static inline void px_folder_row(px_folder *folder, uint32_t group, const uint64_t *counts) {
    for (int i = 0; i < folder->peaked.count; i++) {
        uint64_t *largest = &folder->largests[i][group], count = counts[folder->peaked.items[i]];
        *largest = *largest > count ? *largest : count;
    }
}

#endif
