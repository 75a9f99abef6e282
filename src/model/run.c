#include "model/run.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

int px_region_compare(const px_region *a, const px_region *b) {
    int order = strcmp(a->name, b->name);
    if (order)
        return order;
    return a->number != b->number ? PX_ORDER(a->number, b->number) : PX_ORDER(a->spawn, b->spawn);
}

bool px_region_matches(const char *pattern, const char *name, int64_t number, bool allow_glob) {
    if (strcmp(pattern, name) == 0 || (allow_glob && px_text_glob(pattern, name)))
        return true;
    char suffix[PX_NUMBER_SIZE], label[1024];
    suffix[px_write_i64(suffix, number)] = '\0';
    const char *colon = strrchr(pattern, ':');
    if (!colon || strcmp(colon + 1, suffix) != 0)
        return false;
    size_t length = (size_t)(colon - pattern);
    if (strncmp(pattern, name, length) == 0 && name[length] == '\0')
        return true;
    if (!allow_glob || length >= sizeof label)
        return false;
    memcpy(label, pattern, length);
    label[length] = '\0';
    return px_text_glob(label, name);
}

int px_place_compare(const void *a, const void *b) {
    const px_place *x = a, *y = b;
    if (x->spawn != y->spawn)
        return PX_ORDER(x->spawn, y->spawn);
    return PX_ORDER(px_pair(x->process, x->thread), px_pair(y->process, y->thread));
}

int px_compare_regions(const void *a, const void *b) {
    return px_region_compare(a, b);
}

const px_region *px_rows_find_region(const px_rows *rows, const px_region *like) {
    return rows->region_count
               ? bsearch(like, rows->regions, rows->region_count, sizeof *like, px_compare_regions)
               : NULL;
}

const px_place *px_rows_find_place(const px_rows *rows, uint32_t spawn, uint32_t process, uint32_t thread) {
    px_place like = {.spawn = spawn, .process = process, .thread = thread};
    return rows->place_count ? bsearch(&like, rows->places, rows->place_count, sizeof like, px_place_compare)
                             : NULL;
}

static bool same_ids(const uint32_t *a, const uint32_t *b, size_t count) {
    return a == b || memcmp(a, b, count * sizeof *a) == 0;
}

bool px_rows_same_regions(const px_rows *a, const px_rows *b) {
    if (a->count != b->count || a->region_count != b->region_count)
        return false;
    for (size_t i = 0; i < a->region_count; i++)
        if (a->regions[i].count != b->regions[i].count || px_region_compare(&a->regions[i], &b->regions[i]))
            return false;
    return true;
}

bool px_rows_same_shape(const px_rows *a, const px_rows *b) {
    return px_rows_same_regions(a, b) && same_ids(a->process, b->process, a->count) &&
           same_ids(a->thread, b->thread, a->count);
}

uint64_t px_fingerprint(const char *text, size_t length) {
    uint64_t sum = 1;
    for (size_t i = 0; i < length; i++)
        sum = 131 * sum + (unsigned char)text[i];
    return px_mix(sum);
}

bool px_add_clock(px_header *header, px_clock clock) {
    if (!PX_RESERVE(header->clocks, header->clock_capacity, header->clock_count + 1))
        return false;
    px_clock *last = &header->clocks[header->clock_count ? header->clock_count - 1 : 0];
    if (header->clock_count && last->mhz == clock.mhz && last->spawn == clock.spawn &&
        last->last + 1 == clock.first) {
        last->last = clock.last;
        return true;
    }
    header->clocks[header->clock_count++] = clock;
    return true;
}

/* Ranges that overlap are equal. */
static int compare_clocks(const void *a, const void *b) {
    const px_clock *x = a, *y = b;
    return x->spawn != y->spawn ? PX_ORDER(x->spawn, y->spawn) : (x->first > y->last) - (x->last < y->first);
}

static uint64_t key_of_clock(const void *item) {
    const px_clock *clock = item;
    return px_pair(clock->spawn, clock->first);
}

bool px_settle_clocks(px_header *header) {
    size_t same = 0;
    while (same < header->clock_count && header->clocks[same].mhz == header->clocks->mhz)
        same++;
    if (same < header->clock_count)
        return px_sort_by(header->clocks, header->clock_count, sizeof *header->clocks, key_of_clock) &&
               px_warn(&header->warnings, PX_W_mixed_clocks,
                       "the processes ran at different clock frequencies");
    header->clock_mhz = same ? header->clocks->mhz : 0;
    header->clock_count = 0;
    return true;
}

double px_clock_of(const px_header *header, uint32_t spawn, uint32_t process) {
    const px_clock *found = bsearch(&(px_clock){spawn, process, process, 0}, header->clocks,
                                    header->clock_count, sizeof *header->clocks, compare_clocks);
    return found ? found->mhz : NAN;
}

void px_header_clear(px_header *header) {
    free(header->clocks);
    free(header->profiler_version);
    free(header->measured_time);
    free(header->program_type);
    free(header->measured_range);
    px_messages_clear(&header->warnings);
    *header = (px_header){0};
}

void px_rows_drop_ranks(px_rows *rows) {
    px_folds *folds = &rows->folds;
    for (int i = 0; i < PX_MAX_COLUMNS; i++) {
        px_packed *sums = folds->counts[PX_FOLD_SUMS][i], *largests = folds->counts[PX_FOLD_LARGESTS][i],
                  *threads = folds->counts[PX_FOLD_THREADS][i];
        if (largests != threads && largests != sums)
            free(largests);
        if (sums != threads)
            free(sums);
        folds->counts[PX_FOLD_SUMS][i] = folds->counts[PX_FOLD_LARGESTS][i] = NULL;
    }
}

void px_rows_free(px_rows *rows) {
    if (!rows)
        return;
    free(rows->storage);
    px_rows_drop_ranks(rows);
    for (int i = 0; i < PX_MAX_COLUMNS; i++)
        free(rows->folds.counts[PX_FOLD_THREADS][i]);
    if (!rows->borrows_ids) {
        free(rows->process);
        free(rows->thread);
        free(rows->fold);
    }
    if (!rows->borrows_sites)
        free(rows->site);
    free(rows->missing);
    free(rows->regions);
    free(rows->totals);
    free(rows->process_ids);
    free(rows->thread_ids);
    free(rows->places);
    free(rows->sites);
    px_strings_clear(&rows->names);
    px_strings_clear(&rows->nodes);
    px_messages_clear(&rows->warnings);
    free(rows);
}
