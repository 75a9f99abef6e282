/* All that a process has recorded, thread by thread. */
#ifndef PX_MARK_STATE_H
#define PX_MARK_STATE_H

#include "host/cpuinfo.h"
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
    clockid_t cpu_clock;
    uint64_t cpu_time;             /* in ns; like the cores, noted when the thread or the recording ends */
    int lowest_core, highest_core; /* of those that it may run on; -1 if unknown */
    int openmp_number;             /* 0 if it has none */
    int number;                    /* given when the recording ends */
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
    px_host host;       /* these three only for the events of one CPU */
    uint64_t clock_khz; /* 0 if unknown, like the next */
    long vector_bits;
    bool whole; /* the program is measured as one region, in case it has no markers */
    bool resumed;
    _Atomic px_phase fipp_pause; /* the last pause that fipp_stop made */
    atomic_bool marked_after_fipp_stop, negative_level;
    atomic_int skipped_level; /* the highest that -L left out, or 0 */
    atomic_ulong forks, nameless_markers, dropped_markers;
} px_recorder;

#endif
