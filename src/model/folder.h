/* Keeps a file's counts rank by rank as it streams by, for the analyses. Nothing is stored per row: each
 * group has one record, which for two summed columns, one peaked and one kept by thread is
 *
 *     total, total | largest | thread 0, thread 1, ... thread `slots` - 1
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
    px_column_list summed, peaked, threaded;
    uint64_t *records;
    size_t count, capacity; /* of records, and in values */
    size_t expected;        /* records, going by a like run: growing step by step would leave holes */
    size_t slots, width;    /* threads, and all values, in a record */
} px_folder;

/* Threads are told apart by a bit each. */
enum { PX_MOST_FOLDED_THREADS = 64 };

void px_folder_init(px_folder *folder, const px_header *header, const px_filter *filter);
/* These two are false when out of memory. */
bool px_folder_add_group(px_folder *folder);
bool px_folder_widen(px_folder *folder, uint32_t thread);
void px_folder_total(px_folder *folder, uint32_t group, const uint64_t *counts);

/* The thread is below `slots`. */
static inline void px_folder_row(px_folder *folder, uint32_t group, uint32_t thread, const uint64_t *counts) {
    uint64_t *value = folder->records + group * folder->width + folder->summed.count;
    for (int i = 0; i < folder->peaked.count; i++, value++)
        *value = *value > counts[folder->peaked.items[i]] ? *value : counts[folder->peaked.items[i]];
    for (int i = 0; i < folder->threaded.count; i++, value += folder->slots)
        value[thread] = counts[folder->threaded.items[i]];
}

/* Gives `rows` room for the folds of so many ranks, and for the columns that are kept by thread. False when
 * out of memory. */
bool px_folds_allocate(px_rows *rows, const px_folder *folder, size_t ranks, size_t thread_rows);
/* Adds a group, or the part of it that one block of the file had, to the last fold. `threads` are the part's,
 * and its rank's rows begin at `rows->count`. */
void px_folds_add(px_rows *rows, const px_folder *folder, uint32_t group, const uint64_t *balance,
                  uint64_t threads);
/* True if both have folds, of the same regions, ranks and threads. */
bool px_folds_alike(const px_rows *a, const px_rows *b);

#endif
