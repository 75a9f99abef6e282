#include "overlap.h"

#include <stdlib.h>

/* Threads never start quite together, so a region may lose a quarter of its time, or a millisecond. */
enum { TOLERATED_PART = 4, TOLERATED_NS = 1000000 };

typedef struct {
    px_key key;
    uint64_t first, last, time;
} stay;

static int compare_stays(const void *a, const void *b) {
    const stay *x = a, *y = b;
    if (x->key.number != y->key.number)
        return x->key.number < y->key.number ? -1 : 1;
    int order = strcmp(x->key.name, y->key.name);
    return order ? order : (x->last > y->last) - (x->last < y->last);
}

/* With NULL it only counts. */
static size_t list_stays(const px_recorder *recorder, stay *stays) {
    size_t count = 0;
    for (const px_thread *thread = recorder->threads; thread; thread = thread->next)
        for (const px_region *each = thread->unreadable ? NULL : thread->regions.first; each;
             each = each->next) {
            if (each->calls && stays)
                stays[count] = (stay){each->key, each->first_time, each->last_time, each->time};
            count += each->calls > 0;
        }
    return count;
}

/* What a thread spent in the region after the earlier ones had left is a lower bound of the time that it
 * adds. */
static bool loses_time(const stay *stays, size_t count) {
    uint64_t passed = 0, until = 0, longest = 0;
    for (const stay *each = stays; each < stays + count; each++) {
        longest = each->time > longest ? each->time : longest;
        uint64_t shared = until > each->first ? until - each->first : 0;
        if (each->time > shared) {
            passed += each->time - shared;
            until = each->last;
        }
    }
    return passed > longest + longest / TOLERATED_PART + TOLERATED_NS;
}

void px_find_successions(const px_recorder *recorder,
                         void (*found)(void *context, const px_key *region, size_t threads), void *context) {
    size_t count = recorder->threads && recorder->threads->next ? list_stays(recorder, NULL) : 0;
    stay *stays = count ? calloc(count, sizeof *stays) : NULL;
    if (!stays)
        return;
    qsort(stays, list_stays(recorder, stays), sizeof *stays, compare_stays);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && px_key_equal(&stays[end].key, &stays[first].key))
            end++;
        if (loses_time(stays + first, end - first))
            found(context, &stays[first].key, end - first);
    }
    free(stays);
}
