/* One thread's regions. Each keeps its own start, so there is no stack to overflow or to get out of step. */
#ifndef PX_MARK_REGIONS_H
#define PX_MARK_REGIONS_H

#include "clock.h"
#include "counters.h"
#include "team.h"

#include <stddef.h>
#include <string.h>

typedef struct {
    const char *name; /* need not end in a NUL */
    size_t length;
    int number;
} px_key;

typedef struct px_region {
    px_key key;
    struct px_region *next; /* in order of first use */
    uint64_t depth;         /* calls now open; above 1 in recursion */
    uint64_t inner_calls;   /* ended, but counted only once the outermost call ends and brings their time */
    uint64_t dormant;       /* open calls that began in the pause `dormant_phase` */
    px_phase dormant_phase;
    uint64_t start_time;
    uint64_t calls, time;
    uint64_t first_time, last_time; /* when its first call began and its last one ended */
    px_team_watch team;
    uint64_t stray_ends, repeated_starts;
    px_reading *start;
    px_reading total[]; /* followed by `start` and the name */
} px_region;

enum { PX_RECENT_BITS = 6 };

typedef struct {
    px_region *region;
    const char *literal; /* the caller's name, if its text can never change */
    size_t length;       /* as the caller gave it */
} px_recent;

/* All zero is an empty table. It is never freed: other threads may mark until the process is gone. */
typedef struct {
    px_recent recent[1 << PX_RECENT_BITS];
    px_region **slots;
    size_t capacity, count;
    px_region *first, *last;
} px_regions;

/* NULL if the thread has not used it. */
px_region *px_regions_find(const px_regions *regions, const px_key *key);
/* Finds the region, or adds it. NULL without memory. Keeps errno. */
px_region *px_regions_get(px_regions *regions, const px_key *key, int event_count);

static inline bool px_key_equal(const px_key *a, const px_key *b) {
    return a->number == b->number && a->length == b->length && memcmp(a->name, b->name, a->length) == 0;
}

/* The place to try before hashing the text. A name's address is only a hint, as buffers get reused. */
static inline px_recent *px_regions_recent(px_regions *regions, const char *name, int number) {
    uint64_t mixed = ((uintptr_t)name + ((uint64_t)number << 20)) * UINT64_C(0x9e3779b97f4a7c15);
    return &regions->recent[mixed >> (64 - PX_RECENT_BITS)];
}

/* How many of the open calls have lain wholly inside the present pause. */
static inline uint64_t px_region_dormant(const px_region *region, px_phase phase) {
    return region->dormant_phase == phase ? region->dormant : 0;
}

/* Adds the outermost call, and those inside it, to the totals. */
static inline void px_region_commit(px_region *region, uint64_t time, const px_reading *now,
                                    int event_count) {
    region->first_time = region->calls ? region->first_time : region->start_time;
    region->last_time = time;
    region->calls += region->inner_calls;
    region->inner_calls = 0;
    /* A marker that races with a pause can see a time just past that at which the clock then stops. */
    region->time += time > region->start_time ? time - region->start_time : 0;
    for (int i = 0; i < event_count; i++) {
        region->total[i].count += now[i].count - region->start[i].count;
        region->total[i].enabled += now[i].enabled - region->start[i].enabled;
        region->total[i].running += now[i].running - region->start[i].running;
    }
}

#endif
