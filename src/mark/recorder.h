/* The recording of this process. markers.c holds what a thread does to its own data, without a lock;
 * recorder.c what concerns all threads, under one lock. */
#ifndef PX_MARK_RECORDER_H
#define PX_MARK_RECORDER_H

#include "regions.h"

#include <sys/types.h>

/* What a thread is doing to its data. It is whole in the first two states. */
enum { PX_IDLE, PX_READING, PX_WRITING };

typedef struct px_thread {
    atomic_int activity;
    px_counters *counters; /* NULL once the thread has exited */
    px_regions regions;
    uint64_t first_time, last_time;
    px_phase paused_phase; /* the pause in which `now` was read, or 0 */
    struct px_thread *next;
    pid_t tid;
    int openmp_number; /* 0 if it has none */
    int number;        /* given when the recording ends */
    bool exiting, exited, unreadable;
    uint8_t fates[PX_MAX_EVENTS];
    px_reading now[];
} px_thread;

typedef struct {
    px_settings settings;
    px_clock clock;
    atomic_bool closed;
    pid_t pid;
    uint64_t start_date;                    /* ns since 1970 */
    uintptr_t literals_start, literals_end; /* read-only memory that is never unmapped */
    px_thread *threads;
    bool resumed;
    _Atomic px_phase fipp_pause; /* the last pause that fipp_stop made */
    atomic_bool marked_after_fipp_stop;
    atomic_int skipped_level; /* the highest that -L left out, or 0 */
    atomic_ulong forks, nameless_markers, dropped_markers;
} px_recorder;

extern px_recorder px_recording;

/* Starts recording, once the settings are read. False if the file cannot be written. */
bool px_recorder_start(void);
/* Gives the calling thread its data and counters. NULL without memory or once the recording has ended. */
px_thread *px_recorder_add_thread(void);
void px_recorder_run(bool run);
/* Ends the recording and writes the file; only the first call does anything. A detach counts open calls up to
 * now, as it is deliberate. At exit they are a fault of the markers, and are left out. */
void px_recorder_finish(bool detach);

typedef enum {
    PX_BEGIN,
    PX_END,
    PX_BEGIN_IF_CLOSED,
    PX_END_IF_OPEN,
} px_marker;

void px_mark_begin(const char *name, int number, int level);
void px_mark_end(const char *name, int number, int level);
void px_mark(px_marker marker, const char *name, size_t length, int number, int level);
/* From now on the calling thread's markers are dropped. */
void px_mark_retire_thread(void);

#endif
