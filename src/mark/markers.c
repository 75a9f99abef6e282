#include "markers.h"
#include "recorder.h"

/* Each entry point gets its own straight path: a marker's budget is a few dozen instructions. */
#define SPECIALISED static inline __attribute__((always_inline))

/* Stands for a thread that has no data (yet, or any more). It looks busy, so its markers are dropped. */
static px_thread unavailable = {.activity = PX_WRITING};
#ifdef __GLIBC__ /* saves a call in every marker; other C libraries refuse it in a library loaded late */
__attribute__((tls_model("initial-exec")))
#endif
static _Thread_local px_thread *current;

void px_mark_retire_thread(void) {
    current = &unavailable;
}

/* No fence here: px_recorder_finish pays for the ordering on behalf of all threads. */
SPECIALISED void set_activity(px_thread *thread, int activity) {
    atomic_store_explicit(&thread->activity, activity, memory_order_release);
    atomic_signal_fence(memory_order_seq_cst);
}

/* Counters stand still during a pause, so one reading serves all of it. */
SPECIALISED void read_counters(px_thread *thread) {
    px_phase phase = px_clock_phase(&px_recording.clock);
    if (px_phase_paused(phase) && thread->paused_phase == phase)
        return;
    px_counters_read(thread->counters, thread->now);
    thread->paused_phase = phase;
}

/* The clock is read last at a begin and first at an end, which keeps the system calls out of the time. */
SPECIALISED void begin(px_thread *thread, px_region *region) {
    int event_count = px_recording.settings.event_count;
    px_phase phase;
    if (region->depth == 0) {
        if (region->team.calls_left)
            px_team_watch_begin(&region->team);
        if (event_count) {
            read_counters(thread);
            memcpy(region->start, thread->now, (size_t)event_count * sizeof(px_reading));
        }
        region->start_time = px_clock_read(&px_recording.clock, &phase);
    } else {
        phase = px_clock_phase(&px_recording.clock);
    }
    set_activity(thread, PX_WRITING);
    region->depth++;
    if (px_phase_paused(phase)) {
        region->dormant = px_region_dormant(region, phase) + 1;
        region->dormant_phase = phase;
    }
}

SPECIALISED void end(px_thread *thread, px_region *region) {
    int event_count = px_recording.settings.event_count;
    px_phase phase;
    uint64_t time = px_clock_read(&px_recording.clock, &phase);
    bool dormant = px_region_dormant(region, phase) > 0;
    bool commit = region->depth == 1 && !dormant;
    if (commit && event_count)
        read_counters(thread);
    set_activity(thread, PX_WRITING);
    if (dormant && phase == px_recording.fipp_pause && !px_recording.marked_after_fipp_stop)
        px_recording.marked_after_fipp_stop = true;
    region->depth--;
    region->dormant -= dormant;
    region->inner_calls += !dormant;
    thread->last_time = time;
    if (!commit)
        return;
    px_region_commit(region, time, thread->now, event_count);
    if (region->team.calls_left)
        px_team_watch_end(&region->team);
}

static __attribute__((noinline, cold)) px_region *look_up(px_thread *thread, px_recent *recent,
                                                          const char *name, size_t length, int number) {
    px_key key = {name, length == PX_TERMINATED ? strlen(name) : length, number};
    bool literal =
        (uintptr_t)name >= px_recording.literals_start && (uintptr_t)name < px_recording.literals_end;
    set_activity(thread, PX_WRITING);
    px_region *region = px_regions_get(&thread->regions, &key, px_recording.settings.event_count);
    *recent = (px_recent){region, literal ? name : NULL, length};
    set_activity(thread, PX_READING);
    return region;
}

/* Comparing the text costs half as much as reading the clock, so a literal is known by its address. */
SPECIALISED px_region *find_region(px_thread *thread, const char *name, size_t length, int number) {
    px_recent *recent = px_regions_recent(&thread->regions, name, number);
    px_region *region = recent->region;
    if (region && region->key.number == number) {
        if (recent->literal == name && recent->length == length)
            return region;
        if (length == PX_TERMINATED ? strcmp(region->key.name, name) == 0
                                    : px_key_equal(&region->key, &(px_key){name, length, number}))
            return region;
    }
    return look_up(thread, recent, name, length, number);
}

SPECIALISED void apply(px_thread *thread, px_marker marker, px_region *region) {
    bool ends = marker == PX_END || marker == PX_END_IF_OPEN;
    if (!region)
        px_recording.dropped_markers++;
    else if (marker == PX_BEGIN || (!ends && region->depth == 0))
        begin(thread, region);
    else if (ends && region->depth > 0)
        end(thread, region);
    else if (marker == PX_BEGIN_IF_CLOSED)
        region->repeated_starts++;
    else if (marker == PX_END)
        region->stray_ends++;
}

static __attribute__((noinline, cold)) px_thread *adopt_thread(void) {
    current = &unavailable; /* in case the program's malloc has markers in it */
    px_thread *thread = px_recorder_add_thread();
    return current = thread ? thread : &unavailable;
}

static void note_skipped(int level) {
    if (level < 0 && !px_recording.negative_level)
        px_recording.negative_level = true;
    int highest = atomic_load_explicit(&px_recording.skipped_level, memory_order_relaxed);
    while (level > highest && !atomic_compare_exchange_weak(&px_recording.skipped_level, &highest, level)) {
    }
}

SPECIALISED void mark(px_marker marker, const char *name, size_t length, int number, int level) {
    if ((unsigned)level > (unsigned)px_recording.settings.level) { /* or negative */
        note_skipped(level);
        return;
    }
    if (!name || length == 0 || !*name) {
        px_recording.nameless_markers++;
        return;
    }
    px_thread *thread = current ? current : adopt_thread();
    if (atomic_load_explicit(&thread->activity, memory_order_relaxed) != PX_IDLE) {
        px_recording.dropped_markers++;
        return;
    }
    set_activity(thread, PX_READING);
    if (!atomic_load_explicit(&px_recording.closed, memory_order_relaxed))
        apply(thread, marker, find_region(thread, name, length, number));
    set_activity(thread, PX_IDLE);
}

void px_mark_begin(const char *name, int number, int level) {
    mark(PX_BEGIN, name, PX_TERMINATED, number, level);
}

void px_mark_begin_if_closed(const char *name, int number, int level) {
    mark(PX_BEGIN_IF_CLOSED, name, PX_TERMINATED, number, level);
}

void px_mark_end(const char *name, int number, int level) {
    mark(PX_END, name, PX_TERMINATED, number, level);
}

void px_mark(px_marker marker, const char *name, size_t length, int number, int level) {
    mark(marker, name, length, number, level);
}
