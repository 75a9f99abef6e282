/* The recording of this process: what concerns all threads, under one lock. */
#ifndef PX_MARK_RECORDER_H
#define PX_MARK_RECORDER_H

#include "state.h"

extern px_recorder px_recording;

/* Starts recording, once the settings are read. False if the file cannot be written. An exiting thread calls
 * `retire` before its counters are freed, and must not use them afterwards. `before_first_thread` may be
 * NULL. */
bool px_recorder_start(void (*retire)(void), void (*before_first_thread)(void));
/* Gives the calling thread its data and counters. NULL without memory or once the recording has ended. */
px_thread *px_recorder_add_thread(void);
void px_recorder_run(bool run);
/* Stops all counting; only the first call does anything. A detach counts open calls up to
 * now, as it is deliberate. At exit they are a fault of the markers, and are left out. */
void px_recorder_stop(bool detach, void (*conclude)(void));
/* The same, and writes the file. */
void px_recorder_finish(bool detach);
/* For `conclude`, which runs under the lock and may be NULL. */
void px_recorder_write(void);

#endif
